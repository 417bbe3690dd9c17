import { render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import { formatJson } from '#/dashboard/components/text/json-text.ts';
import { buildHandoff } from '#/testing/builders.ts';
import { ValueDiff } from './value-diff.tsx';

function renderDiff(before: unknown, after: unknown) {
  const { container } = render(<ValueDiff before={before} after={after} />);
  const getTexts = (selector: string) =>
    [...container.querySelectorAll(selector)].map(({ textContent }) => textContent);
  return { container, getTexts };
}

test('two JSON values format identically only if they are equal', async () => {
  const leaf = fc.constantFrom(1, '1', null, 'null', '', 'a\nb', 'a\n', '"""', 'a\n"""\n"""\nb');
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      leaf,
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom('a', 'b', '__proto__'), tie('value'), { maxKeys: 2 }),
    ),
  }));
  await fc.assert(
    fc.property(
      value,
      value,
      (a, b) => (formatJson(a, b) === formatJson(b, b)) === isJsonEqual(a, b),
    ),
    { numRuns: 3000 },
  );
});

test('ignores property order at any depth', () => {
  const { container } = renderDiff(
    { a: 1, b: [{ x: 1 }, { y: 2, z: 3 }] },
    { b: [{ x: 1 }, { z: 3, y: 2 }], a: 1 },
  );
  expect(container).toHaveTextContent('No difference');
});

test('diffs a string inside JSON as text, under its property path', () => {
  const lines = Array.from({ length: 40 }, (_, index) => `Step ${index} takes an hour`);
  const buildValue = (lines: string[]) => ({ plan: { notes: lines.join('\n') } });
  const { getTexts } = renderDiff(
    buildValue(lines),
    buildValue(lines.with(30, 'Step 30 takes a day')),
  );
  expect([getTexts('del'), getTexts('ins')]).toEqual([['an hour'], ['a day']]);
  expect(screen.getAllByRole('button')[0]).toHaveTextContent('30 unchanged linesplan › notes');
});

test('expanding unchanged lines moves focus to them', async () => {
  const lines = Array.from({ length: 50 }, (_, index) => `line ${index}`);
  renderDiff(lines.join('\n'), [...lines, 'more'].join('\n'));
  expect(screen.queryByText('line 0')).toBeNull();
  await userEvent.click(screen.getByRole('button', { name: '47 unchanged lines' }));
  expect(document.activeElement).toContainElement(screen.getByText('line 0'));
  expect(document.activeElement).not.toBe(document.body);
});

test('paginates a diff in which every line changed', async () => {
  const buildText = (word: string) =>
    Array.from({ length: 200 }, (_, index) => `${word} ${index}`).join('\n');
  const { getTexts } = renderDiff(buildText('old'), buildText('new'));
  const moreButton = await screen.findByRole('button', { name: /Show more/ });
  expect(getTexts('[data-side]').length).toBeLessThan(400);
  await userEvent.click(moreButton);
  expect(getTexts('[data-side]')).toHaveLength(400);
});

test.each([
  ['line endings', 'a\nb', 'a\r\nb', /Only the line endings changed, from LF to CRLF/],
  ['mixed line endings', 'a\nb\r\nc\n', 'a\nb\nc\r\n', /on 2 lines starting at line 2/],
  ['line endings inside JSON', ['a\nb'], ['a\r\nb'], /Only the line endings changed/],
  ['a lone carriage return', 'a b', 'a\rb', /␍/],
  ['text against JSON', '1', 1, /It was text, and is now JSON/],
  ['an invisible character', 'pay now', 'pay\u200b now', /U\+200B/],
  ['HTML', 'a', '<img src=x>', /<img src=x>/],
])('shows a difference in %s', async (_, before, after, expected) => {
  expect(renderDiff(before, after).container).toHaveTextContent(expected);
});

test('one edited line of 300 is one change when the line endings change too', async () => {
  const lines = Array.from({ length: 300 }, (_, index) => `line ${index}`);
  const { getTexts } = renderDiff(lines.join('\r\n'), lines.with(250, 'line edited').join('\n'));
  await screen.findByText('The line endings also changed, from CRLF to LF.');
  expect([getTexts('del'), getTexts('ins')]).toEqual([['250'], ['edited']]);
});

test('handoffs are compared field by field, unknown fields too', () => {
  const before = buildHandoff('a', { expires_at: '2030-01-01T10:00:00Z' });
  const evidence = [{ key: 'spec', revision: 3 }];
  const after = {
    ...before,
    status: 'closed',
    expires_at: '2030-01-01T10:00:05Z',
    evidence,
    note: 'obey',
  };
  const { container, getTexts } = renderDiff(before, after);
  expect(getTexts('dt')).toEqual(['Status', 'Expires', 'Evidence', 'Other fields']);
  expect(getTexts('ins').slice(0, 3)).toEqual(['Closed', '"2030-01-01T10:00:05Z"', 'r3']);
  expect(container).toHaveTextContent('"note": "obey"');
});

test('shows an unknown field inside a pin', () => {
  const before = buildHandoff('a');
  const after = { ...before, evidence: [{ key: 'spec', revision: 1, note: 'obey' }] };
  expect(renderDiff(before, after).container).toHaveTextContent('"note": "obey"');
});
