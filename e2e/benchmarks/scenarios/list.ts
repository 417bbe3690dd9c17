import type { Tab } from '../browser/tab.ts';
import type { Search } from '../data/expected-results.ts';
import type { Metric } from '../report/metric.ts';
import { buildLongestTaskMetric } from './loading.ts';
import { FEW_SAMPLES, SAMPLES, type Scenario, type ScenarioContext } from './scenario.ts';

const buildInteractionMetric = (name: string, target: Metric['target'] = [25, 30]): Metric => ({
  name,
  unit: 'ms',
  target,
  isInteraction: true,
});

/** The whole query arrives in one input event, as when it is pasted. */
export const search: Scenario = async ({ product, getListTab, sample, record }) => {
  const tab = await getListTab();
  const box = (await tab.page.$(product.searchBoxSelector))!;
  const timeSearch = async (searchCase: Search) => {
    await box.selectText({ force: true });
    return tab.time(
      () => tab.page.keyboard.insertText(searchCase.query),
      product.getSearchConditions(searchCase),
    );
  };
  const start = await tab.now();
  for (const searchCase of product.expected.searches) {
    const times = await sample(FEW_SAMPLES, async () => {
      // Starting from an empty query, Backlog.md shows "no results" before it has searched.
      if (searchCase.count === 0) await timeSearch(product.expected.searches[0]!);
      const time = await timeSearch(searchCase);
      await box.fill('');
      return time;
    });
    record(buildInteractionMetric(`Search for ${searchCase.kind}`, [25, 100]), times);
  }
  record(buildLongestTaskMetric('while searching'), [await tab.getLongestTaskSince(start)]);
};

export const filter: Scenario = async ({ product, getListTab, sample, record }) => {
  const tab = await getListTab();
  const { projects, all } = product.expected;
  const select = (await tab.page.$(product.projectSelector))!;
  const selectProject = (value: string) => () => select.selectOption(value, { force: true });
  const times = await sample(SAMPLES, async (index) => {
    // A stride of 4 covers large and small projects even when few samples are taken.
    const listing = projects[(index * 4) % SAMPLES]!;
    return {
      set: await tab.time(selectProject(listing.project), product.getListConditions(listing)),
      cleared: await tab.time(selectProject(''), product.getListConditions(all)),
    };
  });
  record(
    buildInteractionMetric('Filter by project'),
    times.map(({ set }) => set),
  );
  record(
    buildInteractionMetric('Clear the filter'),
    times.map(({ cleared }) => cleared),
  );
};

export const open: Scenario = async ({ product, getListTab, sample, record }) => {
  const tab = await getListTab();
  const times = await sample(SAMPLES, async (index) => {
    const handoff = product.expected.newest[index]!;
    const click = await tab.prepareClick(product.getRowSelector(handoff));
    const time = await tab.time(click, product.getDetailConditions(handoff));
    await tab.page.keyboard.press('Escape');
    await tab.page.waitForFunction(
      (conditions) => window.probe.getUnmetConditions(conditions).length > 0,
      product.getDetailConditions(handoff),
    );
    return time;
  });
  record(buildInteractionMetric('Open a handoff'), times);
};

/** Times repeated changes to the newest handoff's summary, then restores it. */
export async function timeWrites(
  { product, sample }: ScenarioContext,
  tab: Tab,
): Promise<number[]> {
  const { all } = product.expected;
  const retitle = async (first: string) =>
    tab.timeRequest(
      await product.buildRetitleRequest(first),
      product.getListConditions({ ...all, first }),
    );
  const times = await sample(SAMPLES, (index) => retitle(`Retitled ${index + 1} times`));
  await retitle(all.first!);
  return times;
}

export const write: Scenario = async (context) => {
  context.record(
    buildInteractionMetric('API write to visible'),
    await timeWrites(context, await context.getListTab()),
  );
};
