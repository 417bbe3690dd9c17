import { formatCount } from '#/core/utils/format-count.ts';
import { toSingleLine } from './terminal-text.ts';

const INITIAL_DELAY_MS = 400;
const REDRAW_INTERVAL_MS = 100;
const ERASE_LINE = '\r\u001b[K';

let nextDrawTime = INITIAL_DELAY_MS;
let isShown = false;

/**
 * Redraws the progress line if stderr is a terminal. Calls are throttled, and printing clears it.
 */
export function showProgress(label: string, done: number, total?: number): void {
  if (!process.stderr.isTTY || performance.now() < nextDrawTime) return;
  nextDrawTime = performance.now() + REDRAW_INTERVAL_MS;
  const counts = [done, total]
    .filter((count) => count !== undefined)
    .map(formatCount)
    .join(' of ');
  const line = toSingleLine(`${label}: ${counts}`).slice(0, (process.stderr.columns || 80) - 1);
  process.stderr.write(ERASE_LINE + line);
  isShown = true;
}

export function clearProgress(): void {
  if (isShown) process.stderr.write(ERASE_LINE);
  isShown = false;
}
