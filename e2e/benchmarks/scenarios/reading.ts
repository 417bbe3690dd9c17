import { LIMITS } from '#/core/api/wire.ts';
import type { DomCondition } from '../browser/probe.ts';
import { createRandom } from '../data/random.ts';
import { createWriter } from '../data/text.ts';
import type { HandoffDesk } from '../products/handoff-desk.ts';
import { buildLongestTaskMetric } from './loading.ts';
import { FEW_SAMPLES, SAMPLES, type Scenario } from './scenario.ts';
import { buildKeystrokeMetric, openScreen, recordOpening, timeTyping } from './screen.ts';

const REVISION_COUNT = 1000;

const getOptionSelector = (list: string, position = 1) =>
  `[aria-label=${list}] [aria-posinset="${position}"]`;

/** Times `j`, and each keystroke of a query whose first letters match nearly every row. */
export const keys: Scenario<HandoffDesk> = async (context) => {
  const { searchBoxSelector, expected, getDetailConditions } = context.product;
  const tab = await openScreen(context, '/handoffs');
  const steps = await context.sample(SAMPLES, (index) =>
    tab.time(tab.press('j'), getDetailConditions(expected.newest[index]!)),
  );
  context.record({ name: 'Next handoff with `j`', unit: 'ms', target: [25, 30] }, steps);

  await tab.page.focus(searchBoxSelector);
  const { query, count } = expected.searches[0]!;
  const times = await timeTyping(tab, query, (typed) => [
    [searchBoxSelector, typed],
    ...(typed === query ? [[`[data-count="${count}"]`] satisfies DomCondition] : []),
  ]);
  context.record({ ...buildKeystrokeMetric('the search box'), target: [25, 100] }, times);
};

export const activity: Scenario<HandoffDesk> = async (context) => {
  const { newest, projects } = context.product.expected;
  const tab = await openScreen(context, '/handoffs');
  const click = await tab.prepareClick('nav a[href$="/activity"]');
  await recordOpening(context, tab, 'Activity', click, [
    [getOptionSelector('Activity'), newest[0]!.summary],
  ]);

  const select = (await tab.page.$('select[aria-label=Project]'))!;
  const others = projects.filter(({ project }) => project !== newest[0]!.project);
  const times = await context.sample(SAMPLES, (index) => {
    const { project, first } = others[index]!;
    return tab.time(() => select.selectOption(project), [[getOptionSelector('Activity'), first]]);
  });
  context.record({ name: 'Filter Activity by project', unit: 'ms' }, times);
};

/** Returns two texts just under `LIMITS.valueBytes` that differ in every 50th line. */
function generateLargeRevisions(seed: number, marker: string): [string, string] {
  const writer = createWriter(createRandom(seed));
  const lines = [];
  for (let bytes = 0; bytes < 0.98 * LIMITS.valueBytes;) {
    lines.push(writer.sentence());
    bytes += lines.at(-1)!.length + '\\n'.length;
  }
  const edited = lines.map((line, index) => (index % 50 === 1 ? `${marker} ${line}` : line));
  return [lines.join('\n'), edited.join('\n')];
}

export const diff: Scenario<HandoffDesk> = async (context) => {
  const marker = 'Amended';
  for (let index = 0; index < FEW_SAMPLES; index++) {
    for (const text of generateLargeRevisions(context.dataset.seed + index, marker)) {
      await context.product.api.write([`large-${index}`, text]);
    }
  }
  const tab = await openScreen(context, '/activity');
  await tab.page.waitForSelector(getOptionSelector('Activity'));
  const start = await tab.now();
  const times = await context.sample(FEW_SAMPLES, async (index) => {
    const click = await tab.prepareClick(getOptionSelector('Activity', 2 * index + 1));
    const key = `large-${FEW_SAMPLES - 1 - index}`;
    const time = await tab.time(click, [
      ['[aria-label=Event]', key],
      ['ins', marker],
    ]);
    await tab.page.keyboard.press('Escape');
    return time;
  });
  context.record({ name: 'Fetch and show a diff of 1 MiB', unit: 'ms' }, times);
  context.record(buildLongestTaskMetric('for a diff of 1 MiB'), [
    await tab.getLongestTaskSince(start),
  ]);
};

export const history: Scenario<HandoffDesk> = async (context) => {
  const writer = createWriter(createRandom(context.dataset.seed));
  for (let revision = 1; revision <= REVISION_COUNT; revision++) {
    await context.product.api.write(['long-history', { revision, note: writer.markdown(2, 4) }]);
  }
  const tab = await openScreen(context, '/sources?q=long-history');
  // An entry names its writer once its revision has arrived.
  const getEntryConditions = (revision: number): DomCondition[] => [
    ['[aria-label=Revisions] > li:last-child', `r${revision} reviewer`],
  ];
  const start = await tab.now();
  let oldest = REVISION_COUNT - 9;
  const opening = await tab.time(
    await tab.prepareClick(getOptionSelector('Sources')),
    getEntryConditions(oldest),
  );
  const pages = [];
  while (oldest > 1) {
    oldest = Math.max(1, oldest - 50);
    await tab.page.locator('[aria-label=Revisions] ~ button').focus();
    pages.push(await tab.time(tab.press('Enter'), getEntryConditions(oldest)));
  }
  context.record({ name: 'Open a history of 1,000 revisions', unit: 'ms' }, [opening]);
  context.record({ name: 'Show 50 earlier revisions', unit: 'ms' }, pages);
  context.record(buildLongestTaskMetric('while paging through them all'), [
    await tab.getLongestTaskSince(start),
  ]);
};
