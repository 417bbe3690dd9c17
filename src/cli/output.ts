import type { NotSaved } from '#/core/api/write.ts';
import type { DeskError } from '#/core/utils/errors.ts';
import { toErrorDocument } from '#/node/error-document.ts';
import { createFileError } from '#/node/files.ts';
import { clearProgress } from './progress.ts';
import { escapeForTerminal } from './terminal-text.ts';

const EXIT_STATUS = { failed: 1, refused: 1, usage: 2, unknown: 3 } as const;

/** Read from `argv` directly, because a usage error occurs before the options are parsed. */
export const isJsonOutput = process.argv.includes('--json');

/** Prints a command's result to stdout: `document` with `--json`, otherwise `text`. */
export function printResult(document: unknown, text: string): void {
  const result = isJsonOutput ? JSON.stringify(document) : text;
  if (result) printLine(process.stdout, result);
}

/** Prints `text` byte for byte, except on a terminal, where it is escaped and ends in a newline. */
export function printVerbatim(text: string): void {
  clearProgress();
  if (process.stdout.isTTY) printLine(process.stdout, text);
  else process.stdout.write(text);
}

/** Prints a diagnostic message to stderr. */
export function printNote(text: string): void {
  printLine(process.stderr, text);
}

/** Sets the exit status, for a command that printed a result and still did not succeed. */
export function setExitStatus(status: keyof typeof EXIT_STATUS): void {
  process.exitCode = EXIT_STATUS[status];
}

/** Prints `error` and sets the exit status. An error that a command throws counts as `failed`. */
export function printFailure(
  error: DeskError,
  status: 'failed' | 'usage' | NotSaved['outcome'] = 'failed',
): void {
  const outcome = status === 'refused' || status === 'unknown' ? status : undefined;
  const document = toErrorDocument(error, outcome);
  if (isJsonOutput) printResult(document, '');
  else printNote(`Error: ${document.error.message}`);
  setExitStatus(status);
}

/** A write error must not abort a command. EPIPE is normal when the reader is `head`. */
export function handleOutputErrors(): void {
  let isReported = false;
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE' || isReported) return;
    isReported = true;
    printNote(`Error: ${createFileError('write', 'standard output', error).message}`);
    process.exitCode ||= EXIT_STATUS.failed;
  });
  // An error on stderr cannot be reported anywhere.
  process.stderr.on('error', () => undefined);
}

function printLine(stream: NodeJS.WriteStream, text: string): void {
  if (stream.isTTY) clearProgress();
  stream.write(`${escapeForTerminal(text)}\n`);
}
