import assert from 'node:assert/strict';
import { formatPin } from '#/core/api/record.ts';
import { BUDGET } from '#/core/context/request.ts';
import { getButton, getField } from '../../support/browser/form.ts';
import { acknowledge } from '../../support/browser/journey.ts';
import type { DomCondition } from '../browser/probe.ts';
import { createRandom } from '../data/random.ts';
import { createWriter } from '../data/text.ts';
import type { HandoffDesk } from '../products/handoff-desk.ts';
import { addHandoffs } from './fixtures.ts';
import { buildLongestTaskMetric } from './loading.ts';
import { SAMPLES, type Scenario } from './scenario.ts';
import { buildKeystrokeMetric, openScreen, recordOpening, timeTyping } from './screen.ts';

const BULK_SIZE = 500;
const MIDDLE_STEP = 64;

export const form: Scenario<HandoffDesk> = async (context) => {
  const tab = await openScreen(context, '/handoffs');
  await recordOpening(context, tab, 'the form', tab.press('n'), [['form textarea']]);

  const tasks = [];
  const longText = createWriter(createRandom(context.dataset.seed)).markdown(25, 25);
  const fields = { 'the summary': ['Summary', ''], 'a long reason': ['Reason', longText] } as const;
  for (const [fieldName, [label, text]] of Object.entries(fields)) {
    await getField(tab.page, label).fill(text);
    // Timing starts after `fill`, which causes a long task that a real paste would not.
    await tab.waitUntilIdle();
    const start = await tab.now();
    const times = await timeTyping(tab, 'Restored it', (typed) => [[':focus', text + typed]]);
    context.record(buildKeystrokeMetric(fieldName), times);
    tasks.push(await tab.getLongestTaskSince(start));
  }
  context.record(buildLongestTaskMetric('while typing in the form'), [Math.max(...tasks)]);
};

export const picker: Scenario<HandoffDesk> = async (context) => {
  const { newest } = context.product.expected;
  const tab = await openScreen(context, '/new');
  const option = '[aria-label=Records] [aria-posinset="1"]';
  await getButton(tab.page, 'Add evidence').focus();
  await recordOpening(context, tab, 'the evidence picker', tab.press('Enter'), [[option]]);

  const start = await tab.now();
  const { project, id } = newest[0]!;
  const times = await timeTyping(tab, `${project}:${id}`, (typed) => [
    [':focus', typed],
    [option, typed],
  ]);
  context.record(buildKeystrokeMetric('the evidence picker'), times);
  context.record(buildLongestTaskMetric('while typing in the picker'), [
    await tab.getLongestTaskSince(start),
  ]);
};

export const budget: Scenario<HandoffDesk> = async (context) => {
  const pins = await addHandoffs(context, 'budget', 16);
  const records = pins.map((pin) => `&record=${formatPin(pin)}`).join('');
  const tab = await openScreen(context, `/context?project=budget${records}`);
  await tab.page.getByText(/of 16 included/).waitFor();

  const slider = tab.page.getByRole('slider', { name: 'Budget' });
  const step = Number(await slider.getAttribute('step'));
  const formatBudget = (steps: number) =>
    Math.round(BUDGET.min + steps * step).toLocaleString('en');
  await slider.fill(String(BUDGET.min + MIDDLE_STEP * step));
  const times = await context.sample(2 * SAMPLES, (index) =>
    tab.time(tab.press('ArrowRight'), [
      ['p:has(> [role=status])', `of ${formatBudget(MIDDLE_STEP + index + 1)} bytes`],
    ]),
  );
  context.record(buildKeystrokeMetric('the budget control, with 16 handoffs'), times);
};

export const bulk: Scenario<HandoffDesk> = async (context) => {
  const { api } = context.product;
  await addHandoffs(context, 'bulk', BULK_SIZE);
  const tab = await openScreen(context, '/handoffs?project=bulk');
  const toast = (text: string): DomCondition[] => [['[aria-label=Notifications]', text]];

  // The first write opens the acknowledgement dialog, so it is excluded from timing.
  await tab.page.keyboard.type('jc');
  await acknowledge(tab.page);
  await tab.page.getByText('Continued:').waitFor();

  const before = await api.watermark();
  const start = await tab.now();
  const selecting = await tab.time(tab.press('Shift+X'), [['main', `${BULK_SIZE} selected`]]);
  const closing = await tab.time(tab.press('w'), toast(`Closed: ${BULK_SIZE} handoffs`));
  const undoing = await tab.time(tab.press('u'), toast(`Undone: ${BULK_SIZE} handoffs`));
  assert.equal((await api.watermark()) - before, 2 * BULK_SIZE, 'Expected one event per action');
  context.record({ name: `Select ${BULK_SIZE}`, unit: 'ms' }, [selecting]);
  context.record({ name: `Close ${BULK_SIZE}, until all are saved`, unit: 'ms' }, [closing]);
  context.record({ name: `Undo ${BULK_SIZE}, until all are saved`, unit: 'ms' }, [undoing]);
  context.record(buildLongestTaskMetric('during a bulk action'), [
    await tab.getLongestTaskSince(start),
  ]);
};
