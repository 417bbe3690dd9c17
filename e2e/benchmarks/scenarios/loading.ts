import { gzipSync } from 'node:zlib';
import { openTab, type Tab } from '../browser/tab.ts';
import type { Metric } from '../report/metric.ts';
import { LOAD_SAMPLES, type Scenario } from './scenario.ts';

export const buildLongestTaskMetric = (during: string): Metric => ({
  name: `Longest task ${during}`,
  unit: 'ms',
  target: 50,
  zero: 'under 50',
});

async function measureScriptKilobytes({ page, firstRow }: Tab): Promise<number> {
  const urls = await page.evaluate(
    (time) =>
      performance
        .getEntriesByType('resource')
        .filter(({ name, startTime }) => name.endsWith('.js') && startTime < time)
        .map(({ name }) => name),
    firstRow.changed,
  );
  let bytes = 0;
  for (const url of new Set(urls)) bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
  return bytes / 1000;
}

export const load: Scenario = async ({ browser, product, sample, record }) => {
  const loads = await sample(LOAD_SAMPLES, async () => {
    const tab = await openTab(browser, product.list);
    const rare = product.expected.searches[0]!;
    await tab.page.evaluate(
      (box) => document.querySelector<HTMLElement>(box)!.focus(),
      product.searchBoxSelector,
    );
    const search = await tab.time(
      () => tab.page.keyboard.insertText(rare.query),
      product.getSearchConditions(rare),
    );
    await tab.waitUntilIdle();
    const task = await tab.getLongestTaskSince(tab.firstRow.rendered);
    await tab.close();
    return { firstRow: tab.firstRow.rendered, loaded: tab.loaded.rendered, search, task };
  });
  const getSamples = (name: keyof (typeof loads)[0]) => loads.map((load) => load[name]);
  record(
    { name: 'Cold load to first row', unit: 'ms', target: 250, isInteraction: true },
    getSamples('firstRow'),
  );
  record({ name: 'Fully loaded', unit: 'ms', target: [800, 3500] }, getSamples('loaded'));
  record(
    {
      name: 'First search, straight after the load',
      unit: 'ms',
      target: [25, 100],
      isInteraction: true,
    },
    getSamples('search'),
  );
  record(buildLongestTaskMetric('after the first row, while loading'), getSamples('task'));
};

export const size: Scenario = async ({ getListTab, record }) => {
  const tab = await getListTab();
  await tab.devtools.send('HeapProfiler.collectGarbage');
  const { usedSize } = await tab.devtools.send('Runtime.getHeapUsage');
  const elements = await tab.page.evaluate(() => document.querySelectorAll('*').length);
  record({ name: 'JavaScript heap', unit: 'MiB', target: [25, 130] }, [usedSize / 2 ** 20]);
  record({ name: 'DOM size', unit: 'elements' }, [elements]);
  record({ name: 'JavaScript before the first row, gzipped', unit: 'kB', target: 200 }, [
    await measureScriptKilobytes(tab),
  ]);
};

export const throttled: Scenario = async ({ browser, product, sample, record }) => {
  const tabs = await sample(1, async () => {
    const tab = await openTab(browser, product.list, true);
    await tab.close();
    return tab;
  });
  record(
    { name: 'Throttled: first row', unit: 'ms' },
    tabs.map(({ firstRow }) => firstRow.rendered),
  );
  record(
    { name: 'Throttled: fully loaded', unit: 'ms' },
    tabs.map(({ loaded }) => loaded.rendered),
  );
};
