// Hashes in WebAssembly, because crypto.subtle cannot stream and is unavailable over plain HTTP.
import { createSHA256, type IHasher } from 'hash-wasm';

export type HashRequest = { path: string; file: File } | 'start';

export type HashReport =
  { bytesDone: number } | { hashes: Map<string, string> } | { unreadable: string };

/** Files are read concurrently, because read latency exceeds the time to hash a small file. */
const CONCURRENCY = 16;
const SINGLE_READ_BYTES = 256 * 1024;
const PROGRESS_INTERVAL_MS = 100;

const postReport = (message: HashReport): void => postMessage(message);

let [bytesDone, nextReportTime] = [0, 0];

function addProgress(bytes: number): void {
  bytesDone += bytes;
  if (performance.now() < nextReportTime) return;
  nextReportTime = performance.now() + PROGRESS_INTERVAL_MS;
  postReport({ bytesDone });
}

class UnreadableFileError extends Error {
  readonly path: string;

  constructor(path: string) {
    super();
    this.path = path;
  }
}

async function hashFile(file: File, hasher: IHasher): Promise<string> {
  function write(chunk: Uint8Array): void {
    hasher.update(chunk);
    addProgress(chunk.length);
  }
  hasher.init();
  await file.stream().pipeTo(new WritableStream({ write }));
  // Browsers detect a modified file only when a read starts, so read again after a long one.
  if (file.size > SINGLE_READ_BYTES) await file.slice(0, 1).arrayBuffer();
  return hasher.digest();
}

async function hashAll(files: Map<string, File>): Promise<HashReport> {
  // Inserting every path first preserves input order, whichever hash completes first.
  const hashes = new Map([...files.keys()].map((path) => [path, '']));
  const queue = files.entries();

  async function drainQueue(): Promise<void> {
    const hasher = await createSHA256();
    for (const [path, file] of queue) {
      const hash = await hashFile(file, hasher).catch(() =>
        Promise.reject(new UnreadableFileError(path)),
      );
      hashes.set(path, hash);
    }
  }

  await Promise.all(Array.from({ length: CONCURRENCY }, drainQueue));
  return { hashes };
}

function reportFailure(error: unknown): void {
  if (error instanceof UnreadableFileError) postReport({ unreadable: error.path });
  else reportError(error);
}

const receivedFiles = new Map<string, File>();

addEventListener('message', ({ data }: MessageEvent<HashRequest>) => {
  if (data === 'start') hashAll(receivedFiles).then(postReport, reportFailure);
  else receivedFiles.set(data.path, data.file);
});
