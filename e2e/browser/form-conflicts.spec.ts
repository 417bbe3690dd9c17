import { openWorkspace } from '#/core/api/workspace.ts';
import { assembleContext } from '#/core/context/assemble-context.ts';
import { buildHandoff } from '#/testing/builders.ts';
import {
  fillFields,
  getButton,
  getField,
  getNotice,
  getPins,
  watchForText,
} from '../support/browser/form.ts';
import {
  acknowledge,
  expect,
  expectAccessible,
  signIn,
  test,
  type BrowserWorkspace,
} from '../support/browser/journey.ts';
import { getToasts } from '../support/browser/list-page.ts';

const buildPin = (id: string, revision = 1) => ({ key: `handoff:launch:${id}`, revision });

async function expectToAssemble(workspace: BrowserWorkspace, id: string) {
  const { key, revision } = (await workspace.read(buildPin(id).key))!;
  const request = {
    project: 'launch',
    records: [{ key, revision }],
    scope_confirmation: 'whole_workspace',
  };
  const { text } = await assembleContext(await openWorkspace(workspace.client), request);
  expect(JSON.parse(text).handoffs).toMatchObject([{ key }]);
}

test('a form keeps its text after a revision conflict, and merges by field', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const original = buildHandoff('hall', { next_step: 'Call them.\nAsk the price.\nPay.' });
  const workspace = await createWorkspace([['spec', 'One'], original]);
  await signIn(page, { ...workspace, url: faultProxy.url }, '/handoffs/launch/hall/edit');
  await fillFields(page, {
    Summary: 'My summary',
    Reason: 'My reason',
    'Next step': 'Call them.\nAsk the price.\nPay half.',
  });

  // Event requests never complete, so only the save can detect the conflict.
  faultProxy.failAll(({ path }) =>
    path.includes('events') ? { until: new Promise(() => {}) } : undefined,
  );
  faultProxy.cutConnections();
  const value = {
    ...original,
    reason: '<b>Their</b> reason',
    next_step: `Sent back: too dear.\n\n${original.next_step}`,
    review_owner: 'finance',
    ticket: 7,
  };
  const concurrentWrites = await Promise.allSettled(
    Array.from({ length: 7 }, (_, n) =>
      workspace.client('command', {
        key: buildPin('hall').key,
        value,
        expected_revision: 1,
        request_id: `r${n}`,
      }),
    ),
  );
  expect(concurrentWrites.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  await getButton(page, 'Save changes').click();
  await acknowledge(page);
  await expect(getNotice(page, 'saved r2 while you were editing')).toBeVisible();
  await expect(getField(page, 'Reason')).toHaveValue('My reason');

  await getButton(page, 'Review and merge').click();
  const reason = page.getByRole('dialog').getByRole('group', { name: 'Reason', exact: true });
  await expect(reason.getByRole('group', { name: 'base' })).toHaveText('Reason for hall');
  await expect(reason.getByRole('group', { name: 'theirs' })).toContainText('<b>Their</b>');
  await expect(reason.getByRole('group', { name: 'mine' })).toContainText('My');
  await getButton(page, 'Merge').click();
  await expect(getNotice(page, 'Choose a side for: Reason, Next step')).toBeVisible();
  await expectAccessible(page);
  await reason.getByRole('radio', { name: 'Mine' }).check();
  await page.getByRole('radio', { name: 'Both changes' }).check();
  await getButton(page, 'Merge').click();

  await getButton(page, 'Save changes').click();
  await expect(page).toHaveURL(/\/hall$/);
  expect(await workspace.readHandoff('hall')).toEqual({
    ...value,
    summary: 'My summary',
    reason: 'My reason',
    next_step: 'Sent back: too dear.\n\nCall them.\nAsk the price.\nPay half.',
    contributed_by: 'reviewer',
  });
});

test('a correction re-pins its evidence, and closes the original after a dropped request', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const evidence = ['spec', 'quote'].map((key) => ({ key, revision: 1 }));
  const workspace = await createWorkspace([
    ['spec', 'Seats 100'],
    ['quote', 'Cheap'],
    buildHandoff('hall', { evidence, expires_at: '2020-01-01T00:00:00Z' }),
    ['spec', 'Seats 200'],
    ['quote', 'Dear'],
  ]);
  const wasNotSavedShown = await watchForText(page, 'Not saved');
  await signIn(page, { ...workspace, url: faultProxy.url }, '/handoffs/launch/hall/correct');
  await fillFields(page, { Summary: 'A larger hall' });
  await page.getByRole('checkbox', { name: 'Close the original too' }).check();
  await getButton(page, 'File correction').click();
  await acknowledge(page);
  await expect(getNotice(page, 'spec is pinned at revision 1')).toBeVisible();
  await expect(getButton(page, 'Add evidence')).toBeFocused();
  await expectAccessible(page);

  await getButton(page, 'Re-pin spec').click();
  await getButton(page, 'Remove quote').click();
  await expect(getPins(page)).toHaveText(['spec r2']);
  const differences = page.getByRole('region', { name: 'What differs from the original' });
  await expect(differences.getByRole('term')).toHaveText(['Summary', 'Evidence']);

  faultProxy.failAll(({ body }) => (body.includes('"closed"') ? 'drop-before' : undefined));
  await getButton(page, 'File correction').click();
  await expect(getToasts(page)).toContainText('Correction filed: A larger hall');
  await expect(getToasts(page)).toContainText('Outcome unknown: 2 handoffs');
  await page.reload();
  faultProxy.failAll();
  await expect(getToasts(page)).toContainText(
    'Closed the original. Carried the pins of 1 handoff along.',
  );

  expect(await workspace.readHandoff('hall')).toMatchObject({ status: 'closed', evidence });
  expect(await workspace.readHandoff('a-larger-hall')).toMatchObject({
    status: 'corrected',
    corrects: buildPin('hall', 2),
    reason: 'Reason for hall',
  });
  await expectToAssemble(workspace, 'a-larger-hall');
  expect(wasNotSavedShown()).toBe(false);
});
