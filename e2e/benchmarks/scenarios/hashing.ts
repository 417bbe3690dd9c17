import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual, promisify } from 'node:util';
import { buildManifest, writeFiles } from '#/testing/manifest-directory.ts';
import type { HandoffDesk } from '../products/handoff-desk.ts';
import { median } from '../report/metric.ts';
import { createTempDirectory } from '../temp-directory.ts';
import { buildLongestTaskMetric } from './loading.ts';
import { FEW_SAMPLES, type Scenario, type ScenarioContext } from './scenario.ts';
import { openScreen } from './screen.ts';
import { measureTime, timeCommand } from './timing.ts';

const DIRECTORIES = [
  { label: '32 files of 8 MiB', count: 32, bytes: 8 * 2 ** 20 },
  { label: '5,000 files of 16 KiB', count: 5000, bytes: 16 * 2 ** 10 },
];

async function sha256sum(cwd: string, paths: string[]): Promise<Record<string, string>> {
  const { stdout } = await promisify(execFile)('sha256sum', paths, { cwd });
  const lines = stdout.trim().split('\n');
  return Object.fromEntries(lines.map((line) => line.split('  ').reverse()));
}

async function verifyInBrowser(
  context: ScenarioContext<HandoffDesk>,
  directory: string,
  manifest: object,
) {
  const { record } = await context.product.api.write(['manifest:bench:files', manifest]);
  const tab = await openScreen(context, `/verify?manifest=${record.key}@${record.revision}`);
  await tab.page.locator('input[webkitdirectory]').setInputFiles(directory);
  await tab.page.getByLabel('Current revision').fill('7');
  const start = await tab.now();
  const time = await tab.time(tab.press('Enter'), [['[role=alert]', 'files match']]);
  return { time, task: await tab.getLongestTaskSince(start) };
}

/** The files are in the page cache, and a command's time includes starting Node. */
export const hashing: Scenario<HandoffDesk> = async (context) => {
  const { sample, record } = context;
  for (const { label, count, bytes } of DIRECTORIES) {
    const paths = Array.from({ length: count }, (_, index) => `file-${index}.txt`);
    const contents = Object.fromEntries(paths.map((path) => [path, randomBytes(bytes)]));
    const directory = writeFiles(createTempDirectory(), contents);
    const files = await sha256sum(directory, paths);
    const manifest = {
      ...buildManifest({}),
      files,
      items: [{ id: 'check', status: 'todo', evidence: [] }],
    };

    const reference = await sample(FEW_SAMPLES, async () => {
      const [time, digests] = await measureTime(() => sha256sum(directory, paths));
      assert.deepEqual(digests, files);
      return time;
    });
    record({ name: `${label}: \`sha256sum\``, unit: 'ms' }, reference);

    const commands = {
      create: () =>
        timeCommand(['manifest', 'create', directory, '--revision=7'], (output) =>
          isDeepStrictEqual(output.files, files),
        ),
      verify: () =>
        timeCommand(
          ['manifest', 'verify', '-', '--dir', directory, '--revision=7'],
          ({ verified }) => verified,
          { stdin: JSON.stringify(manifest) },
        ),
    };
    for (const [command, time] of Object.entries(commands)) {
      const times = await sample(FEW_SAMPLES, time);
      const name = `${label}: \`manifest ${command}\``;
      record({ name, unit: 'ms' }, times);
      record({ name: `${name} against \`sha256sum\``, unit: '×', target: 1.2 }, [
        median(times) / median(reference),
      ]);
    }

    const { time, task } = await verifyInBrowser(context, directory, manifest);
    record({ name: `${label}: Verify in the browser`, unit: 'ms' }, [time]);
    record(buildLongestTaskMetric(`while verifying ${label}`), [task]);
  }
};
