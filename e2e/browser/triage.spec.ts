import { openWorkspace } from '#/core/api/workspace.ts';
import { assembleContext } from '#/core/context/assemble-context.ts';
import { buildHandoff, getDateInDays } from '#/testing/builders.ts';
import {
  acknowledge,
  expect,
  expectAccessible,
  signIn,
  test,
  type BrowserWorkspace,
} from '../support/browser/journey.ts';
import {
  getDetailPane,
  getRow,
  getRows,
  getToasts,
  pressKeys,
} from '../support/browser/list-page.ts';

const buildPin = (id: string, revision = 1) => ({ key: `handoff:launch:${id}`, revision });
const buildNumberedHandoffs = (count: number) =>
  Array.from({ length: count }, (_, n) => buildHandoff(`h${count - 1 - n}`));

async function assemblePins(
  workspace: BrowserWorkspace,
  ...records: ReturnType<typeof buildPin>[]
) {
  const request = { project: 'launch', records, scope_confirmation: 'whole_workspace' };
  return (await assembleContext(await openWorkspace(workspace.client), request)).context;
}

test('clears 20 handoffs without the mouse', async ({ page, createWorkspace }) => {
  const workspace = await createWorkspace([['spec', 'v1'], ...buildNumberedHandoffs(20)]);
  await signIn(page, workspace);
  await expect(page).toHaveTitle('(20) Inbox · Handoff Desk');
  await pressKeys(page, 'j', 'c');
  await acknowledge(page);

  // The keys are sent without waiting, so each action must advance the selection synchronously.
  const statuses = ['in_progress'];
  for (let n = 1; n < 20; n++) {
    const [key, status] = (
      [
        ['c', 'in_progress'],
        ['w', 'closed'],
        ['s', 'proposed'],
        ['b', 'blocked'],
      ] as const
    )[n % 4]!;
    statuses.push(status);
    await pressKeys(page, key);
    if (key === 'c' || key === 'w') continue;
    await page.keyboard.type(`See ${n}`);
    await pressKeys(page, 'Control+Enter');
  }

  await expect(page.getByText('Nothing waits for review')).toBeVisible();
  await expect.poll(workspace.watermark).toBe(41);
  const stored = await Promise.all(statuses.map((_, n) => workspace.readHandoff(`h${n}`)));
  expect(stored.map(({ status }) => status)).toEqual(statuses);
  expect(stored[2]!.next_step).toBe('Sent back by reviewer: See 2\n\nNext step of h2');
  await expectAccessible(page);
});

test('a source is revised, its diff read, and the handoff re-pinned and assembled again', async ({
  page,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([
    ['spec', 'We launch on Monday at nine.'],
    buildHandoff('plan'),
    buildHandoff('other'),
  ]);
  await signIn(page, workspace, '/handoffs/launch/plan?view=inbox');
  await workspace.write(['spec', 'We launch on Friday at nine.']);
  await expect(getRow(page, 'plan')).toContainText('Evidence changed: r1 → r2');
  await expect(assemblePins(workspace, buildPin('plan'))).rejects.toMatchObject({
    code: 'context_blocked',
  });
  await expect(getDetailPane(page).locator('ins')).toHaveText(['Friday']);
  await expectAccessible(page);

  await pressKeys(page, 'd');
  await expect(page.getByRole('dialog').locator('del')).toHaveText(['Monday']);
  await expectAccessible(page);
  await pressKeys(page, 'p');
  await acknowledge(page);

  await expect(getRow(page, 'plan')).toHaveAttribute('data-revision', '2');
  await expect(getRow(page, 'plan')).not.toContainText('Evidence changed');
  await expect(getRows(page).last()).toHaveAttribute('aria-selected', 'true');
  expect((await assemblePins(workspace, buildPin('plan', 2))).handoffs[0]?.evidence).toEqual([
    { key: 'spec', revision: 2 },
  ]);
});

test('the second of two concurrent reviewers gets a conflict and keeps the note', async ({
  page,
  context,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([['spec', 'v1'], buildHandoff('plan')]);
  const second = await context.newPage();
  await signIn(second, { ...workspace, key: await workspace.createKey('second', 'write') });
  await pressKeys(second, 'j', 's');
  await second.keyboard.type('Needs numbers');
  await expectAccessible(second);

  await signIn(page, workspace);
  await pressKeys(page, 'j', 'w');
  await acknowledge(page);
  await expect(getToasts(page)).toContainText('Closed: Summary of plan');

  await pressKeys(second, 'Control+Enter');
  await acknowledge(second);
  await expect(getToasts(second)).toContainText('reviewer changed it first');
  expect(await workspace.readHandoff('plan')).toMatchObject({
    status: 'closed',
    next_step: 'Next step of plan',
  });

  await second.goto(`${workspace.url}/handoffs/launch/plan`);
  await getDetailPane(second).getByRole('button', { name: 'Send back' }).click();
  await expect(second.getByRole('textbox')).toHaveValue('Needs numbers');
});

test('actions on a stale, expired handoff do not change its pin', async ({
  page,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([
    ['spec', 'v1'],
    buildHandoff('plan', { expires_at: getDateInDays(-1) }),
    ['spec', 'v2'],
  ]);
  await signIn(page, workspace, '/handoffs');
  await pressKeys(page, 'j', 'a');
  await page.getByRole('combobox', { name: 'Reassign' }).fill('Legal');
  await expectAccessible(page);
  await pressKeys(page, 'Enter');
  await acknowledge(page);
  await pressKeys(page, 'j', 's', 'x', 'Control+Enter', 'j', 'r');
  await expect(getToasts(page)).toContainText('Its evidence has changed. Re-pin it first.');
  await expect
    .poll(() => workspace.readHandoff('plan'))
    .toMatchObject({
      review_owner: 'Legal',
      status: 'proposed',
      evidence: [{ key: 'spec', revision: 1 }],
    });

  await pressKeys(page, 't');
  await page.getByRole('option', { name: /Expire in 14 days/ }).click();
  await pressKeys(page, 'p', 'r');
  await expect
    .poll(() => workspace.readHandoff('plan'))
    .toMatchObject({ status: 'ready_for_review', evidence: [{ key: 'spec', revision: 2 }] });
});

test('closing an original cascades to the pins of its corrections, and so does Undo', async ({
  page,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([
    ['spec', 'v1'],
    buildHandoff('a'),
    buildHandoff('b', { status: 'corrected', corrects: buildPin('a') }),
    buildHandoff('c', { status: 'corrected', corrects: buildPin('b') }),
  ]);
  await signIn(page, workspace, '/handoffs/launch/a?view=inbox');
  await expect(
    page.getByRole('region', { name: 'Chain of corrections' }).getByRole('link'),
  ).toHaveCount(3);
  await pressKeys(page, 'w');
  await expect(page.getByRole('dialog')).toBeVisible();
  await expectAccessible(page);
  await acknowledge(page);
  await expect(page.getByRole('dialog')).toContainText('2 open handoffs');
  await expectAccessible(page);
  await pressKeys(page, 'Enter');
  await expect(getToasts(page)).toContainText('Carried the pins of 2 handoffs along.');
  expect((await assemblePins(workspace, buildPin('c', 2))).handoffs).toHaveLength(1);

  await pressKeys(page, 'u');
  await expect(getToasts(page)).toContainText('Undone');
  await expect(getRow(page, 'a')).toHaveAttribute('aria-selected', 'true');
  expect((await assemblePins(workspace, buildPin('a', 3), buildPin('c', 3))).handoffs).toHaveLength(
    2,
  );
});

test('a bulk action reports each outcome, and can be undone', async ({ page, createWorkspace }) => {
  const workspace = await createWorkspace([
    ['spec', 'v1'],
    ['handoff:launch:broken', 1],
    buildHandoff('done', { status: 'closed' }),
    ...buildNumberedHandoffs(3),
  ]);
  await signIn(page, workspace, '/handoffs');
  await pressKeys(page, 'j', 'x', 'Shift+J');
  await expect(page.getByText('2 selected')).toBeVisible();
  await expectAccessible(page);
  await pressKeys(page, 'Shift+X', 'Control+k');
  await expect(page.getByRole('dialog')).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.type('close');
  await pressKeys(page, 'Enter');
  await acknowledge(page);

  await expect(getToasts(page)).toContainText('5 handoffs: 3 saved, 2 skipped');
  await page.getByRole('button', { name: 'See each' }).click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([
    /already closed/,
    /malformed/,
    /Saved/,
    /Saved/,
    /Saved/,
  ]);
  await expectAccessible(page);
  await pressKeys(page, 'Escape', 'u');
  await expect(getToasts(page)).toContainText('Undone: 3 handoffs');
  await expect(page).toHaveTitle(/^\(3\)/);
});

test('an unknown outcome is never reported as unsaved, and creates one revision', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace([['spec', 'v1'], ...buildNumberedHandoffs(2)]);
  await signIn(page, { ...workspace, url: faultProxy.url });

  faultProxy.failAll(({ path }) => (path.includes('/commands/') ? 'drop-before' : undefined));
  await pressKeys(page, 'j', 'c');
  await acknowledge(page);
  await expect(getToasts(page)).toContainText('Outcome unknown: Summary of h0');
  faultProxy.failAll();
  await expect(getToasts(page)).toContainText('Continued: Summary of h0');

  // This write is committed, and the automatic retry finds it in the journal.
  void faultProxy.failNext('drop-after');
  await pressKeys(page, 'w');
  await expect(getToasts(page)).toContainText('Closed: Summary of h1');
  await expect(page.getByText(/Not saved|Outcome unknown/)).toHaveCount(0);
  expect(await workspace.watermark()).toBe(5);
});

test('shortcut letters and composition keys in a field fire no action', async ({
  page,
  createWorkspace,
}) => {
  const letters = 'jkxcsbwatprefidung?/';
  const workspace = await createWorkspace([
    ['spec', 'v1'],
    buildHandoff('plan', { reason: letters }),
  ]);
  await signIn(page, workspace);
  await pressKeys(page, 'j');
  for (const [opener, role] of [
    ['/', 'searchbox'],
    ['s', 'textbox'],
    ['a', 'combobox'],
    ['Control+k', 'combobox'],
  ] as const) {
    await pressKeys(page, opener);
    const field = page.getByRole(role).and(page.locator(':focus'));
    await field.pressSequentially(letters);
    for (const key of ['Enter', 'Escape']) {
      await field.dispatchEvent('keydown', { key, ctrlKey: true, isComposing: true });
    }
    await expect(field).toHaveValue(letters);
    await pressKeys(page, 'Escape');
  }
  await pressKeys(page, '?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Send back');
  await expectAccessible(page);
  expect(await workspace.watermark()).toBe(2);
});

test('a phone shows either the list or the detail pane', async ({ page, createWorkspace }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const workspace = await createWorkspace([
    ['spec', 'v1'],
    buildHandoff('plan', { summary: 'x'.repeat(500) }),
    buildHandoff('first'),
    ['spec', 'v2'],
  ]);
  await signIn(page, workspace);
  await pressKeys(page, 'j', 'j');
  await expect(getRow(page, 'plan')).toHaveAttribute('aria-selected', 'true');
  await pressKeys(page, 'Enter');
  await expect(getDetailPane(page).getByRole('button', { name: 'Re-pin to r2' })).toBeVisible();
  await expect(getRow(page, 'plan')).toBeHidden();
  const overflow = await page
    .locator('[data-pane=detail]')
    .evaluate((pane) => pane.scrollWidth - pane.clientWidth);
  expect(overflow).toBe(0);
  await expectAccessible(page);

  await pressKeys(page, 'Escape');
  await page.getByRole('button', { name: 'Open navigation' }).click();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'launch 2' }).click();
  await expect(page.getByRole('heading', { name: 'launch' })).toBeVisible();
});
