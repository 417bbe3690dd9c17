import { screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { buildHandoff } from '#/testing/builders.ts';
import { renderApp } from '#/testing/render-app.tsx';

const findField = (label: string) => screen.findByLabelText(label, { selector: 'textarea' });

test('the counter counts code points', async () => {
  const { user } = await renderApp('/new');
  await user.click(await findField('Summary'));
  await user.paste('😀'.repeat(450));
  expect(screen.getByText('450 of 500')).toBeVisible();
});

test('an edit keeps the CRLF line endings of a field', async () => {
  const { user, readHandoff } = await renderApp('/handoffs/launch/venue/edit', [
    ['spec', 'a'],
    buildHandoff('venue', { reason: 'a\r\nb' }),
  ]);
  await user.type(await findField('Reason'), '{Enter}c{Control>}{Enter}{/Control}');
  await user.click(await screen.findByText('I understand that the whole workspace is shared'));
  await user.click(screen.getByText('Go on'));
  await waitFor(async () => expect((await readHandoff('venue')).reason).toBe('a\r\nb\r\nc'));
});
