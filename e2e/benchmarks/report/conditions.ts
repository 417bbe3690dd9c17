import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus, loadavg, machine, release, totalmem, type } from 'node:os';
import { BACKLOG_VERSION } from '../products/backlog.ts';

export const METHOD = `## Method

- Both products hold the same generated text, and run on loopback in a 1440 × 900 window.
- One script in the page times both: from the input event, or the start of a navigation or request,
  to the end of the first frame that shows the expected result. A wrong result fails the run.
- Every load has an empty browser cache, a window that has finished opening, and a server that has
  already served one request.
- A metric is the median of 9 samples, of 5 for loads, or of 3 for each search and command.
  Backlog.md with 10,000 gets a third as many. Sizes, throttled loads, replays, the first opening
  of a screen and work on a whole workspace or 500 handoffs are taken once.
- An MCP tool's first call is the median of 3 new processes.
- Creates are the median of 3 rounds of 3 s, one after another. The first round is also given by
  itself: it starts on a server that has taken almost no write, whose code Node has yet to optimise.
- Where there are two targets, the second applies above 10,000 handoffs.
- The ratio targets apply to the first row, search, filter, open and write.
- A key is held for 50 ms. Its time includes the wait for the next frame.
- Playwright's recording of responses and of error stacks is switched off, for both products and the
  baseline. No user's page does either.
- The 100 waiting clients have a key each, and run at low priority in a process of their own, since
  they simulate other machines.
- "Throttled" is Chromium's emulation of 50 Mbit/s with 40 ms of latency. Its requests say that
  they came through a proxy, so that a server treats them as remote.

## Differences between the products

- Backlog.md waits 200 ms before it searches, matches fuzzily on the server and shows the best five.
  Handoff Desk matches every word in the page and lists all matches.
- Backlog.md draws every row at once, so its first row is also its full load. Handoff Desk draws the
  rows in view, and loads the rest behind them.
- The project filter is Backlog.md's milestone filter, which needs no request.
- Backlog.md fetches a task when it is opened. Handoff Desk already has the text; the evidence and
  history that it fetches afterwards are not timed.
- Backlog.md sends its JavaScript uncompressed. The size given is gzipped for both.
- Backlog.md writes Markdown files that people can edit, here without Git. Handoff Desk flushes each
  commit to SQLite, so a disk that flushes quickly inflates its write rate.`;

/** Read at startup, so that it excludes the load of the benchmark itself. */
const loadBefore = loadavg()[0]!.toFixed(1);

export function describeMachine(chromium: string): string[] {
  const commit = execFileSync('git', ['describe', '--always', '--dirty'], { encoding: 'utf8' });
  const memory = Math.round(totalmem() / 2 ** 30);
  return [
    `Machine: ${availableParallelism()} cores of ${cpus()[0]?.model}, ${memory} GiB, ` +
      `${type()} ${release()} ${machine()}; load average ${loadBefore} at the start`,
    `Versions: Handoff Desk ${commit.trim()}, Backlog.md ${BACKLOG_VERSION}, ` +
      `Chromium ${chromium}, Node ${process.versions.node}`,
  ];
}
