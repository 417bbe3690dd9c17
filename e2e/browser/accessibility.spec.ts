import type { Page } from '@playwright/test';
import { STATUSES } from '#/core/handoffs/handoff.ts';
import { buildHandoff, type Write } from '#/testing/builders.ts';
import { buildManifest } from '#/testing/manifest-directory.ts';
import { getButton } from '../support/browser/form.ts';
import { acknowledge, expect, expectAccessible, signIn, test } from '../support/browser/journey.ts';
import { getDetailPane, getRow, getToasts, pressKeys } from '../support/browser/list-page.ts';

const PHONE = { width: 390, height: 844 };
/** A 1440×900 window at 200%. */
const ZOOMED = { width: 720, height: 450 };

const LONG_WORD = 'w'.repeat(60);
const ARABIC = 'مراجعة خطة الإطلاق قبل يوم الجمعة';
const SOURCE = `doc:${LONG_WORD}`;
const longHandoff = buildHandoff(LONG_WORD.slice(20), {
  project: LONG_WORD.slice(20),
  summary: `${ARABIC} ${LONG_WORD} ${LONG_WORD}`,
  reason: `${LONG_WORD.repeat(4)}\n\n\`\`\`\n${LONG_WORD.repeat(4)}\n\`\`\``,
  review_owner: LONG_WORD,
  evidence: [{ key: SOURCE, revision: 1 }],
});
const LONG_HANDOFF_PATH = `/handoffs/${longHandoff.project}/${longHandoff.id}`;

const EDGE_CASE_WRITES: Write[] = [
  ['spec', 'One'],
  [SOURCE, LONG_WORD.repeat(3)],
  ['manifest:ops:restore', buildManifest()],
  ['handoff:launch:broken', { status: 1 }],
  buildHandoff('hall'),
  longHandoff,
  [SOURCE, `${ARABIC}\n${LONG_WORD.repeat(3)}`],
];

interface ScreenState {
  path: string;
  /** Keys to press once the screen has loaded. */
  keys?: string[];
  /** The name of a button to click after `keys`. */
  click?: string;
  /** Text that appears only when the state has finished rendering. */
  expectedText: string | RegExp;
}

async function openScreenState(
  page: Page,
  url: string,
  { path, keys = [], click, expectedText }: ScreenState,
) {
  await page.goto(url + path);
  await expect(page.locator('[data-loaded=true]')).toBeAttached();
  await pressKeys(page, ...keys);
  if (click) await getButton(page, click).click();
  await expect(page.getByText(expectedText).filter({ visible: true }).first()).toBeVisible();
  await expect(page.getByText('Loading…')).toHaveCount(0);
}

/** Returns the elements that scroll or clip horizontally, except fields and ellipsized text. */
const findOverflowingElements = (page: Page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('html, body :not(input, select, .sr-only)')]
      .filter((element) => {
        const { overflowX, textOverflow } = getComputedStyle(element);
        const clips = overflowX !== 'visible' || element === document.documentElement;
        const { scrollWidth, clientWidth } = element;
        return clips && textOverflow !== 'ellipsis' && clientWidth > 1 && scrollWidth > clientWidth;
      })
      .map((element) => element.outerHTML.slice(0, 160)),
  );

test('nothing overflows on a phone or at 200% zoom', async ({ page, createWorkspace }) => {
  const workspace = await createWorkspace(EDGE_CASE_WRITES);
  await signIn(page, workspace);
  const context = `/context?project=${longHandoff.project}&record=handoff:${longHandoff.project}:${longHandoff.id}@1`;
  const states: ScreenState[] = [
    { path: '/', expectedText: 'Summary of hall' },
    {
      path: `/handoffs?project=${longHandoff.project}`,
      keys: ['Shift+X'],
      expectedText: '1 selected',
    },
    { path: LONG_HANDOFF_PATH, expectedText: '1 line added' },
    { path: LONG_HANDOFF_PATH, keys: ['d'], expectedText: 'Does the handoff still hold?' },
    { path: LONG_HANDOFF_PATH, keys: ['s'], expectedText: 'What should change?' },
    { path: LONG_HANDOFF_PATH, keys: ['?'], expectedText: 'Use single-key shortcuts' },
    { path: '/handoffs/launch/broken', expectedText: 'What is wrong' },
    { path: '/new', click: 'Add evidence', expectedText: /^Pin r\d/ },
    { path: `${LONG_HANDOFF_PATH}/edit`, expectedText: '1 line added' },
    { path: `${LONG_HANDOFF_PATH}/correct`, expectedText: 'What differs from the original' },
    { path: context, expectedText: '1 line added' },
    {
      path: '/context?project=launch&record=handoff:launch:hall@1',
      expectedText: 'Reason for hall',
    },
    { path: '/sources', expectedText: 'manifest:ops:restore' },
    { path: `/sources/${SOURCE}`, expectedText: '1 line added' },
    { path: '/activity', expectedText: '7 events' },
    { path: '/activity?event=7', expectedText: '1 line added' },
    { path: '/verify?manifest=manifest:ops:restore@1', expectedText: 'What it claims' },
    { path: '/verify?mode=create', expectedText: 'Manifest name' },
    { path: '/settings', expectedText: 'In use here' },
  ];
  for (const state of states) {
    await openScreenState(page, workspace.url, state);
    for (const size of [ZOOMED, PHONE]) {
      await page.setViewportSize(size);
      expect
        .soft(await findOverflowingElements(page), `${state.path} at ${size.width} px`)
        .toEqual([]);
    }
  }
});

test('empty screens have no axe violation', async ({ page, createWorkspace }) => {
  const workspace = await createWorkspace();
  await signIn(page, workspace);
  for (const state of [
    { path: '/', expectedText: 'No handoffs yet' },
    { path: '/handoffs/launch/none?q=none', expectedText: 'There is no such handoff' },
    { path: '/context', expectedText: 'There are no handoffs yet' },
    { path: '/sources', expectedText: 'No sources yet' },
    { path: '/activity', expectedText: 'Nothing has happened yet' },
    { path: '/verify', expectedText: 'Drop a manifest file' },
    { path: '/nowhere', expectedText: 'There is nothing at this address' },
  ]) {
    await openScreenState(page, workspace.url, state);
    await expectAccessible(page);
  }
});

test('secondary dialogs and error states have no axe violation', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace(EDGE_CASE_WRITES);
  const reader = await workspace.createKey('reader', 'read');
  const { url } = faultProxy;
  await signIn(page, { ...workspace, url });
  for (const state of [
    { path: '/handoffs/launch/broken', expectedText: 'What is wrong' },
    { path: LONG_HANDOFF_PATH, keys: ['t'], expectedText: 'Expire in 90 days' },
    { path: '/settings', click: 'Add label', expectedText: LONG_WORD },
    { path: `/#key=${reader}`, expectedText: 'Switch to this link’s key?' },
  ]) {
    await openScreenState(page, url, state);
    await expectAccessible(page);
  }
  await getButton(page, 'Switch').click();
  await expect(page.getByText('Read-only')).toBeVisible();
  await openScreenState(page, url, { path: '/settings', expectedText: 'Only an owner can' });

  faultProxy.failAll(({ path }) => (path.includes('/v1/') ? 'drop-before' : undefined));
  faultProxy.cutConnections();
  await expect(page.getByText('Offline.')).toBeVisible();
  await expectAccessible(page);
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('Could not open the workspace');
  await expectAccessible(page);
});

test('focus moves to the enclosing region when the focused control is removed', async ({
  page,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([['spec', 'One'], buildHandoff('hall'), ['spec', 'Two']]);
  const list = page.getByRole('listbox', { name: 'Handoffs' });
  const pane = getDetailPane(page).locator('[data-pane=detail]');
  await signIn(page, workspace, '/handoffs/launch/hall');

  await getButton(page, 'Re-pin').press('Enter');
  await acknowledge(page);
  await expect(getToasts(page)).toContainText('Re-pinned');
  await expect(pane).toBeFocused();
  await getButton(page, 'Undo').press('Enter');
  await expect(list).toBeFocused();
  await getButton(page, 'Re-pin to r2').press('Enter');
  await expect(page.getByRole('region', { name: 'Evidence' })).toBeFocused();

  await pressKeys(page, 'x');
  await getButton(page, 'Clear the selection').press('Enter');
  await expect(list).toBeFocused();

  await page.setViewportSize(PHONE);
  await getButton(page, 'Back to the list').press('Enter');
  await expect(list).toBeFocused();
  await getRow(page, 'hall').click();
  await expect(pane).toBeFocused();
});

test('Escape closes one level at a time', async ({ page, createWorkspace }) => {
  await signIn(
    page,
    await createWorkspace([['spec', 'One'], buildHandoff('a'), buildHandoff('b')]),
    '/?q=of',
  );
  await pressKeys(page, 'j', 'Enter', 'Escape');
  await expect(page.getByRole('listbox', { name: 'Handoffs' })).toBeFocused();
  await expect(getDetailPane(page)).toContainText('Summary of b');
  await pressKeys(page, 'Escape', 'c');
  await expect(getToasts(page)).toContainText('Choose a handoff first.');
  await pressKeys(page, 'j');
  await expect(getDetailPane(page)).toContainText('Summary of b');
  await pressKeys(page, 'j');
  await expect(getToasts(page)).toBeEmpty();
  await pressKeys(page, 'Escape', 'Escape');
  await expect(page.getByRole('searchbox')).toHaveValue('');

  await page.getByRole('link', { name: 'Sources' }).click();
  await getButton(page, 'New source').click();
  await page.getByRole('textbox', { name: 'Key' }).press('Escape');
  await expect(page.getByText('No source is open')).toBeVisible();
});

test('a status bar with four-digit counts does not overflow at 320 px', async ({
  page,
  createWorkspace,
}) => {
  const thousandOfEach = STATUSES.flatMap((status) =>
    Array.from({ length: 1000 }, (_, n) => buildHandoff(`${status}-${n}`, { status })),
  );
  await page.setViewportSize({ width: 320, height: 640 });
  await signIn(page, await createWorkspace([['spec', 'v1'], ...thousandOfEach]), '/handoffs');
  const bar = page.getByRole('group', { name: 'Handoffs by status' });
  await expect(bar.getByRole('button', { name: /: 1,000$/ })).toHaveCount(STATUSES.length);
  expect(await bar.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
});
