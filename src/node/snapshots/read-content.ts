import { createHash, hash } from 'node:crypto';
import { createReadStream, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  createFileContent,
  MAX_READ_BYTES,
  type FileContent,
} from '#/core/snapshots/file-content.ts';
import { isInside } from '#/node/disk-directory.ts';
import { createFileError } from '#/node/files.ts';
import { runGitForBytes } from '#/node/git.ts';

const LFS_POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\noid sha256:([0-9a-f]{64})\nsize (\d+)\n$/;

/** A Git LFS pointer stands for its file, so a commit compares equal to its working tree. */
export function toFileContent(bytes: Uint8Array): FileContent {
  const content = createFileContent(bytes, hash('sha256', bytes));
  const [, sha256, size] = LFS_POINTER.exec(content.text ?? '') ?? [];
  return sha256 ? { sha256, size: Number(size) } : content;
}

/** Returns undefined if `path` is not a regular file inside `root`, after following links. */
export async function readWorkingFile(
  root: string,
  path: string,
): Promise<FileContent | undefined> {
  try {
    const realPath = realpathSync(join(root, path));
    const stats = statSync(realPath);
    if (!stats.isFile() || !isInside(root, realPath)) return undefined;
    if (stats.size <= MAX_READ_BYTES) return toFileContent(readFileSync(realPath));
    const digest = createHash('sha256');
    for await (const chunk of createReadStream(realPath)) digest.update(chunk as Buffer);
    return { sha256: digest.digest('hex'), size: stats.size };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR' || code === 'ELOOP') return undefined;
    throw createFileError('read', path, error);
  }
}

/** Returns the content of `path` in `commit`, or undefined if it is not a file there. */
export type CommittedFiles = (commit: string, path: string) => FileContent | undefined;

/** Reads any number of committed files with one git process. */
export async function readCommittedFiles(
  root: string,
  requests: readonly { commit: string; path: string }[],
): Promise<CommittedFiles> {
  const names = [...new Set(requests.map(({ commit, path }) => `${commit}:${path}`))];
  const contents = new Map<string, FileContent>();
  if (names.length > 0) {
    const output = await runGitForBytes(root, 'cat-file', ['--batch'], `${names.join('\n')}\n`);
    let offset = 0;
    for (const name of names) {
      const headerEnd = output.indexOf('\n', offset);
      const header = /^[0-9a-f]+ (\w+) (\d+)$/.exec(output.toString('utf8', offset, headerEnd));
      offset = headerEnd + 1;
      if (!header) continue;
      const end = offset + Number(header[2]);
      if (header[1] === 'blob') contents.set(name, toFileContent(output.subarray(offset, end)));
      offset = end + 1;
    }
  }
  return (commit, path) => contents.get(`${commit}:${path}`);
}
