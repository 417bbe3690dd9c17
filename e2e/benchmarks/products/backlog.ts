import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { listenOnLoopback } from '#/testing/loopback.ts';
import { writeFiles } from '#/testing/manifest-directory.ts';
import type { DomCondition } from '../browser/probe.ts';
import { computeExpectedResults, getLeadPhrase, type Listing } from '../data/expected-results.ts';
import { generateWorkspace, type Dataset } from '../data/workspace.ts';
import { createTempDirectory, getCachedDirectory } from '../temp-directory.ts';
import { getTaskId, toTask, toTaskFile } from './backlog-files.ts';
import type { Product } from './product.ts';

export const BACKLOG_VERSION = '1.52.0';

const INIT = 'init bench --no-git --defaults --integration-mode none --auto-open-browser false';
const FIRST_ROW = 'tbody > tr:first-child';
const SEARCH_RESULTS = 'h3:only-child';

const run = promisify(execFile);

/** Returns the path of the native binary, so that the Node launcher's memory is not measured. */
async function installBacklog(): Promise<string> {
  const directory = await getCachedDirectory('backlog', BACKLOG_VERSION, (prefix) =>
    run('npm', ['install', '--prefix', prefix, '--no-audit', `backlog.md@${BACKLOG_VERSION}`]),
  );
  const launcher = join(directory, 'node_modules/backlog.md/resolveBinary.cjs');
  return createRequire(import.meta.url)(launcher).resolveBinaryPath();
}

/** Backlog.md listens on 127.0.0.1 only. */
async function startBacklogServer(program: string, cwd: string) {
  const { url, stop: freePort } = await listenOnLoopback(() => undefined);
  await freePort();
  const args = ['browser', '--no-open', '--port', new URL(url).port];
  const child = spawn(program, args, { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'close');
  process.once('exit', () => child.kill('SIGKILL'));
  const [banner] = await Promise.race([once(createInterface(child.stdout), 'line'), exited]);
  if (!String(banner).includes(url)) throw new Error(`Backlog.md did not start: ${banner}`);
  const stop = () => {
    child.kill('SIGKILL');
    return exited;
  };
  return { url, pid: child.pid!, stop };
}

export async function startBacklog(dataset: Dataset): Promise<Product> {
  const program = await installBacklog();
  const generated = generateWorkspace(dataset);
  const expected = computeExpectedResults(generated);
  const directory = createTempDirectory();
  await run(program, INIT.split(' '), { cwd: directory });
  writeFiles(directory, Object.fromEntries(generated.handoffs.map(toTaskFile)));

  const server = await startBacklogServer(program, directory);
  const countStored = async () => (await (await fetch(`${server.url}/api/tasks`)).json()).length;
  // Backlog.md reads its files on the first request, which is startup rather than page load time.
  await fetch(`${server.url}/api/search`).then((response) => response.arrayBuffer());

  const getListConditions = ({ count, first }: Listing): DomCondition[] => [
    [FIRST_ROW, first],
    [`tbody > tr:last-child:nth-child(${count})`],
  ];
  return {
    ...server,
    expected,
    list: {
      url: `${server.url}/tasks`,
      firstRow: [[FIRST_ROW, expected.all.first]],
      loaded: getListConditions(expected.all),
    },
    searchBoxSelector: 'input[placeholder^=Search]',
    projectSelector: 'select:has(option[value=__none])',
    getRowSelector: (handoff) => `button[aria-label^="Open ${getTaskId(handoff)}:"]`,
    getListConditions,
    // Backlog.md shows the 5 best fuzzy matches, so `first` is required only if it is the sole
    // match.
    getSearchConditions: ({ count, first }) =>
      count === 0
        ? [['div.px-4.py-2.text-sm', 'No matching results']]
        : [
            [SEARCH_RESULTS, 'Search Results'],
            ['a[href^="/board/TASK-"]', count === 1 ? first : ''],
          ],
    getDetailConditions: (handoff) => [
      ['#modal-title', handoff.summary],
      ['[role=dialog] strong', getLeadPhrase(handoff)],
    ],
    buildRetitleRequest: async (title) => ({
      path: `/api/tasks/${getTaskId(expected.newest[0]!)}`,
      method: 'PUT',
      body: { title },
    }),
    buildCreateRequest: (handoff) => ({
      path: '/api/tasks',
      method: 'POST',
      body: toTask(handoff),
    }),
    countStored,
  };
}
