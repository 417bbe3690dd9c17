import { expect, test } from 'vitest';
import { selectExcerpt } from './record-excerpt.ts';

const source = { key: 'doc', value: 'one\r\ntwo\r\nthree\r\n' };
const snapshot = {
  key: 'snapshot:launch:work',
  value: { schema: 'file-snapshot/1', files: [{ path: 'a.bin', omitted: 'It is a binary file.' }] },
};

test('a line range selects part of a source, and is cut at its end', () => {
  expect(selectExcerpt(source, { start_line: 2, end_line: 99 })).toEqual({
    start_line: 2,
    end_line: 3,
    line_count: 3,
    text: 'two\nthree',
  });
});

test('an omitted file gives its reason', () => {
  expect(selectExcerpt(snapshot, { path: 'a.bin' })).toEqual({
    path: 'a.bin',
    omitted: 'It is a binary file.',
  });
});

test.each([
  [source, { start_line: 4 }, 'which has 3 lines'],
  [source, { path: 'a.bin' }, 'doc is not a snapshot'],
  [snapshot, { path: 'b.ts' }, 'such as a.bin'],
])('an excerpt that does not exist is refused by name (%#)', (record, excerpt, message) => {
  expect(() => selectExcerpt(record, excerpt)).toThrow(message);
});
