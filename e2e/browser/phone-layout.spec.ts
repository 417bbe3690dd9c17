import { buildHandoff } from '#/testing/builders.ts';
import { expect, signIn, test } from '../support/browser/journey.ts';

test.use({ viewport: { width: 390, height: 664 } });

test('at 390 px, buttons are 44 px high, in view and uncovered', async ({
  page,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([
    ['spec', 'Old\n'.repeat(40)],
    buildHandoff('a'),
    ['spec', 'New\n'.repeat(40)],
  ]);
  await signIn(page, workspace, '/context?project=launch&record=handoff:launch:a@1');
  const copyButton = page.getByRole('button', { name: 'Copy the context' });
  const diffHeader = page.getByText('40 lines added');
  await expect(diffHeader).toBeAttached();
  const { x, y, height } = (await copyButton.boundingBox())!;
  expect(height).toBeGreaterThanOrEqual(44);

  const isButtonOnTop = await diffHeader.evaluate(
    (header, point) => {
      // Scrolls the diff's header to the point, which is on the button.
      const scroller = header.closest('section[aria-labelledby]')!.parentElement!;
      scroller.scrollTop += header.getBoundingClientRect().top - point.y;
      return (
        document.elementFromPoint(point.x, point.y)!.closest('[aria-label="Hand over"]') !== null
      );
    },
    { x: x + 10, y: y + height / 2 },
  );
  expect(isButtonOnTop).toBe(true);

  await page.goto(`${workspace.url}/new`);
  await page.getByRole('button', { name: 'Add evidence' }).click();
  await expect(page.getByRole('button', { name: /^Pin r/ })).toBeInViewport({ ratio: 1 });
});
