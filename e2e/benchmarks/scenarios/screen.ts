import type { DomCondition } from '../browser/probe.ts';
import { FRAME_MS, openTab, type Tab } from '../browser/tab.ts';
import type { HandoffDesk } from '../products/handoff-desk.ts';
import type { Metric } from '../report/metric.ts';
import { buildLongestTaskMetric } from './loading.ts';
import type { ScenarioContext } from './scenario.ts';

export const buildKeystrokeMetric = (fieldName: string): Metric => ({
  name: `Keystroke in ${fieldName}`,
  unit: 'ms',
  target: FRAME_MS,
});

/** Opens `path` in a new tab, and waits until the workspace has loaded. */
export async function openScreen(
  context: ScenarioContext<HandoffDesk>,
  path: string,
): Promise<Tab> {
  const { url, key } = context.product;
  await context.closeTabs();
  const loaded: DomCondition[] = [['[data-loaded=true]']];
  return openTab(context.browser, { url: `${url}${path}#key=${key}`, firstRow: loaded, loaded });
}

/** Records how long a screen takes to show for the first time, and its longest task. */
export async function recordOpening(
  { record }: ScenarioContext<HandoffDesk>,
  tab: Tab,
  screen: string,
  ...opening: Parameters<Tab['time']>
): Promise<void> {
  const start = await tab.now();
  record({ name: `Open ${screen}, the first time`, unit: 'ms' }, [await tab.time(...opening)]);
  record(buildLongestTaskMetric(`while opening ${screen}`), [await tab.getLongestTaskSince(start)]);
}

/** Times each keystroke of `text`. `getConditions` receives the prefix typed so far. */
export async function timeTyping(
  tab: Tab,
  text: string,
  getConditions: (typed: string) => DomCondition[],
): Promise<number[]> {
  const times = [];
  for (const [index, character] of [...text].entries()) {
    times.push(await tab.time(tab.press(character), getConditions(text.slice(0, index + 1))));
  }
  return times;
}
