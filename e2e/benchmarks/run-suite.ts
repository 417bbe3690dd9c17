import type { Browser } from '@playwright/test';
import { openTab, type Tab } from './browser/tab.ts';
import type { Dataset } from './data/workspace.ts';
import type { Product } from './products/product.ts';
import { median, type Result } from './report/metric.ts';
import { formatNumber } from './report/tables.ts';
import type { Step } from './scenarios/plan.ts';
import type { Scenario, ScenarioContext } from './scenarios/scenario.ts';

export interface Run {
  browser: Browser;
  results: Result[];
  failures: string[];
}

interface Suite<Subject extends Product> {
  name: Result['product'];
  start: (dataset: Dataset) => Promise<Subject>;
  steps: Step<Scenario<Subject>>[];
}

/** Starts a product and runs `steps`. A failed step is recorded, and later steps still run. */
export async function runSuite<Subject extends Product>(
  { browser, results, failures }: Run,
  { name, start, steps }: Suite<Subject>,
  dataset: Dataset,
): Promise<void> {
  if (steps.length === 0) return;
  const { size } = dataset;
  const product = await start(dataset);
  const isSlow = name === 'peer' && size > 1000;
  let tab: Tab | undefined;

  const sample: ScenarioContext['sample'] = async (count, measure) => {
    const samples = [];
    while (samples.length < (isSlow ? count / 3 : count))
      samples.push(await measure(samples.length));
    return samples;
  };
  const closeTabs = async () => {
    for (const context of browser.contexts()) await context.close();
    tab = undefined;
  };
  const getListTab = async () => {
    // A page left by an earlier step would follow the journal too, on the same cores.
    if (!tab) await closeTabs();
    return (tab ??= await openTab(browser, product.list));
  };

  for (const step of steps) {
    const label = `${name}, ${formatNumber(size)}, ${step.name}`;
    const started = performance.now();
    const record: ScenarioContext['record'] = (metric, samples) => {
      results.push({ section: step.section, metric, product: name, size, value: median(samples) });
      console.error(`  ${metric.name}: ${samples.map(formatNumber).join('  ')} ${metric.unit}`);
    };
    console.error(label);
    try {
      await step.run({ product, dataset, browser, getListTab, closeTabs, sample, record });
    } catch (error) {
      console.error(error);
      failures.push(`${label}: ${String(error).split('\n')[0]}`);
      await closeTabs();
    }
    console.error(`  (${formatNumber((performance.now() - started) / 1000)} s)`);
  }
  await closeTabs();
  await product.stop();
}
