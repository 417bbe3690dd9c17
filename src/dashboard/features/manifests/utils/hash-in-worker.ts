import type { HashFiles } from '#/core/manifests/check.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { yieldToMain } from '#/dashboard/lib/scheduling.ts';
import type { SelectedFile } from './file-selection.ts';
import type { HashReport, HashRequest } from './hash.worker.ts';

export interface HashProgress {
  bytesDone: number;
  bytes: number;
}

export function createWorkerHasher(
  signal: AbortSignal,
  onProgress: (progress: HashProgress) => void,
): HashFiles<SelectedFile> {
  return async (files) => {
    const worker = new Worker(new URL('./hash.worker.ts', import.meta.url), { type: 'module' });
    const postRequest = (request: HashRequest): void => worker.postMessage(request);
    let bytes = 0;

    // Reading a file's size and posting it both block the main thread, so yield after each file.
    async function sendFiles(): Promise<void> {
      for (const [path, getFile] of files) {
        const file = await getFile().catch(() => Promise.reject(createUnreadableError(path)));
        signal.throwIfAborted();
        bytes += file.size;
        postRequest({ path, file });
        await yieldToMain();
      }
      postRequest('start');
    }

    return new Promise<Map<string, string>>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      worker.onerror = () =>
        reject(
          new DeskError(
            'internal',
            'Hashing could not start. Check your connection, and try again.',
          ),
        );
      worker.onmessage = ({ data }: MessageEvent<HashReport>) => {
        if ('hashes' in data) resolve(data.hashes);
        else if ('unreadable' in data) reject(createUnreadableError(data.unreadable));
        else onProgress({ ...data, bytes });
      };
      sendFiles().catch(reject);
    }).finally(() => worker.terminate());
  };
}

function createUnreadableError(path: string): DeskError {
  const message = `Could not read ${path}. It may have changed since you chose it: choose it again.`;
  return new DeskError('unreadable_file', message);
}
