import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseSaveFile } from './save-file.ts';

const getEntryLines = (text: string) => parseSaveFile('in.json', text).map(({ line }) => line);

test.each([
  ['one object', '\n{\n "a": [{}]\n}', [2]],
  ['an object that starts on its first line', '{"a": 1,\n "b": 2}', [1]],
  ['an array', '[\n {\n  "a": "}\\"{"\n },\n\n 7, null,\n {}\n]', [2, 6, 6, 7]],
  ['JSON Lines with CRLF and blank lines', '{"a":1}\r\n\r\n{"a":2}\r\n', [1, 3]],
])('numbers the entries of %s', (_, text, expected) => {
  expect(getEntryLines(text)).toEqual(expected);
});

test('parses the other lines when one is malformed', () => {
  expect(parseSaveFile('in.jsonl', '{"a":\n{"a":2}\nnope')).toMatchObject([
    { line: 1, error: { code: 'invalid_request' } },
    { line: 2, input: { a: 2 } },
    { line: 3, error: { code: 'invalid_request' } },
  ]);
});

test.each([
  ['[\n{"a":1},\n{"a":oops}\n]', 'at line 3, column 6.'],
  ['[\n{"a":1},\n{"a":"cut', 'at line 3, column 6. It ends too early.'],
  ['[\n{"a":1},\n]', 'at line 3, column 1. Remove the comma before it.'],
  ['[{"a":1}\n{"a":2}]', 'at line 2, column 1. Add a comma before it.'],
  ['{"a":1,\n"b":2,}', 'at line 2, column 7. Remove the comma before it.'],
  ['```json\n[\n{"a":1},\n{"a":2}\n]\n```', 'Remove the Markdown code fence.'],
  ['// note\r\n{\r\n"a":1\r\n}', 'JSON has no comments.'],
  ['[{"a": NaN}]', 'JSON has no NaN.'],
  ['id,name\n1,Mira\n', 'No line of in.json is a JSON object.'],
  [' \n', 'contains no entries'],
  ['[]', 'contains no entries'],
])('refuses %j', (text, reason) => {
  expect(() => getEntryLines(text)).toThrow(reason);
});

test('every layout gives the same inputs, each at the line where it starts', async () => {
  const objects = fc.array(fc.dictionary(fc.string(), fc.jsonValue()), { minLength: 1 });
  await fc.assert(
    fc.property(objects, (generated) => {
      const inputs: unknown[] = JSON.parse(JSON.stringify(generated));
      const pretty = JSON.stringify(inputs, null, 1);
      const starts = pretty
        .split('\n')
        .flatMap((text, index) => (text.startsWith(' {') ? index + 1 : []));
      const jsonLines = inputs.map((input) => JSON.stringify(input)).join('\n');
      expect(parseSaveFile('f', pretty)).toEqual(
        inputs.map((input, index) => ({ input, line: starts[index] })),
      );
      expect(parseSaveFile('f', jsonLines)).toEqual(
        inputs.map((input, index) => ({ input, line: index + 1 })),
      );
    }),
  );
});

test.each([
  ['{"value": 1e999}', 'a number too large'],
  ['{"value": {"id": 12345678901234567891}}', 'a number too large'],
  ['{"value": {"d": 1, "d": 2}}', 'repeats a property name'],
])('%s is refused by itself in every layout, not saved as something else', (entry, reason) => {
  const refusal = expect.stringContaining(reason);
  const getErrorMessages = (text: string) =>
    parseSaveFile('f', text).map(({ error }) => error?.message);
  expect(getErrorMessages(entry)).toEqual([refusal]);
  expect(getErrorMessages(`{"value": 1}\n${entry}\n{"value": 2}`)).toEqual([
    undefined,
    refusal,
    undefined,
  ]);
  expect(getErrorMessages(`[{"value": 1}, ${entry}, {"value": 2}]`)).toEqual([
    undefined,
    refusal,
    undefined,
  ]);
});

test('names the cause on a malformed line of JSON Lines', () => {
  const [, entry] = parseSaveFile('f', '{"a":1}\n{"a":2,}');
  expect(entry?.error?.message).toContain('line 2, column 8. Remove the comma before it.');
});

test('refuses a file of unrelated data with a single error', () => {
  expect(() => getEntryLines('{"level":"info"}\n'.repeat(2000))).toThrow(
    'more than 1,000 malformed',
  );
  expect(() => getEntryLines(`[${'1,'.repeat(2000)}1]`)).toThrow('more than 1,000 malformed');
});

test('refuses an oversized entry alone', () => {
  const entry = `{"value": "${'\\n'.repeat(9_000_000)}"}`;
  const codes = parseSaveFile('f', `[${entry}, {}]`).map(({ error }) => error?.code);
  expect(codes).toEqual(['too_large', undefined]);
});
