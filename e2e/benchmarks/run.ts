/** `npm run bench`: Handoff Desk beside Backlog.md, then each other feature. See `--help`. */
import { chromium } from '@playwright/test';
import { chromiumOptions } from '../support/chromium.ts';
import { openTab } from './browser/tab.ts';
import { readOptions } from './options.ts';
import { startBacklog } from './products/backlog.ts';
import { startBaseline } from './products/baseline.ts';
import { startHandoffDesk } from './products/handoff-desk.ts';
import { describeMachine, METHOD } from './report/conditions.ts';
import { median } from './report/metric.ts';
import { formatNumber, formatResultTables } from './report/tables.ts';
import { runSuite, type Run } from './run-suite.ts';
import { FEATURES, SIDE_BY_SIDE, UNSIZED } from './scenarios/plan.ts';
import { LOAD_SAMPLES } from './scenarios/scenario.ts';

/** Above this, Backlog.md takes minutes to draw its list. */
const MAX_PEER_SIZE = 10_000;

const { only, sizes, peer, seed } = readOptions(
  [...SIDE_BY_SIDE, ...FEATURES, ...UNSIZED].map((s) => s.name),
);
const isSelected = ({ name }: { name: string }) => !only || only.includes(name);
const [shared, features] = [SIDE_BY_SIDE.filter(isSelected), FEATURES.filter(isSelected)];

const browser = await chromium.launch(chromiumOptions);
const run: Run = { browser, results: [], failures: [] };
const headerLines = [...describeMachine(browser.version()), `Seed: ${seed}`];

/** Also warms up the browser, so that its first page load is not charged to either product. */
async function timeBaseline(): Promise<number> {
  const baseline = await startBaseline();
  const times = [];
  while (times.length < LOAD_SAMPLES) {
    const tab = await openTab(browser, baseline.list);
    times.push(tab.firstRow.rendered);
    await tab.close();
  }
  await baseline.stop();
  return median(times);
}

if (isSelected({ name: 'load' })) {
  headerLines.push(
    `Baseline: an empty React page shows its first row in ${formatNumber(await timeBaseline())} ms`,
  );
}
for (const size of sizes) {
  const dataset = { seed, size };
  await runSuite(run, { name: 'desk', start: startHandoffDesk, steps: shared }, dataset);
  if (peer && size <= MAX_PEER_SIZE) {
    await runSuite(run, { name: 'peer', start: startBacklog, steps: shared }, dataset);
  }
}
// The two largest sizes are enough to show how a feature's cost grows.
for (const size of sizes.toSorted((a, b) => a - b).slice(-2)) {
  await runSuite(run, { name: 'desk', start: startHandoffDesk, steps: features }, { seed, size });
}
await runSuite(
  run,
  { name: 'desk', start: startHandoffDesk, steps: UNSIZED.filter(isSelected) },
  { seed, size: 100 },
);
await browser.close();

const formatBullets = (lines: string[]) => lines.map((line) => `- ${line}`).join('\n');
headerLines.push(`The run took ${formatNumber(process.uptime())} s`);
const parts = [formatBullets(headerLines), ...formatResultTables(run.results)];
if (!only) parts.push(METHOD);
if (run.failures.length > 0) {
  parts.push(`## Failed\n\n${formatBullets(run.failures)}`);
  process.exitCode = 1;
}
console.log(parts.join('\n\n'));
