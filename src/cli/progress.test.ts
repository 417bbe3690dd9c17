import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => vi.unstubAllGlobals());

/** Returns what is written to stderr when progress is reported at `times` and then cleared. */
async function captureProgress(isTTY: boolean, times: number[]) {
  vi.resetModules();
  const { clearProgress, showProgress } = await import('./progress.ts');
  const written: string[] = [];
  vi.stubGlobal('process', {
    ...process,
    stderr: { isTTY, write: (text: string) => written.push(text) },
  });
  for (const time of times) {
    vi.stubGlobal('performance', { now: () => time });
    showProgress('Saving', time, 9000);
  }
  clearProgress();
  vi.unstubAllGlobals();
  return written.map((text) => text.replace('\r\x1b[K', ''));
}

test('throttles redraws, and erases the line at the end', async () => {
  expect(await captureProgress(true, [10, 1000, 1001, 2000])).toEqual([
    'Saving: 1,000 of 9,000',
    'Saving: 2,000 of 9,000',
    '',
  ]);
});

test('shows no progress during the initial delay or in a pipe', async () => {
  expect(await captureProgress(true, [10, 200])).toEqual([]);
  expect(await captureProgress(false, [1000, 2000])).toEqual([]);
});
