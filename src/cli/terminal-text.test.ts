import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { escapeForTerminal, formatTable } from './terminal-text.ts';

test('escape sequences, carriage returns and direction overrides become visible', () => {
  expect(escapeForTerminal('\x1b[2J\x9b1m\r\u202e\u2066\x7f')).toBe(
    String.raw`\u001b[2J\u009b1m\u000d\u202e\u2066\u007f`,
  );
});

test('ordinary text in any script is left alone', () => {
  const text = 'é 日本語 👩‍💻 שלום\n\tnext';
  expect(escapeForTerminal(text)).toBe(text);
});

test('JSON keeps its meaning', async () => {
  const units = fc.constantFrom('\\', '"', 'u', '\x1b', '\x9b', '\u202e', '\u2028', '\n');
  await fc.assert(
    fc.property(fc.string({ unit: units }), (text) => {
      expect(JSON.parse(escapeForTerminal(JSON.stringify(text)))).toBe(text);
    }),
  );
});

test('a cell cannot forge another row', () => {
  expect(
    formatTable([
      ['KEY', 'SUMMARY'],
      ['first', 'a\nsecond  b'],
    ]),
  ).toBe('KEY    SUMMARY\nfirst  a second  b');
});
