import { expect, it } from 'vitest';
import { parseBudget, parseContextParams } from './context-params.ts';

const parseQuery = (query: string) => parseContextParams(new URLSearchParams(query));
const pin = { key: 'handoff:launch:a', revision: 2 };

it('parses every parameter, and derives a missing project from the first record', () => {
  expect(parseQuery('record=handoff:launch:a@2&budget=4096&format=markdown')).toEqual({
    selection: { project: 'launch', records: [pin], budget: 4096, format: 'markdown' },
    issues: [],
  });
});

it.each(['$(id)', '`id`', 'a;b', 'a b', "a'b", 'a|b', 'a\nb', 'launch\n'])(
  'rejects shell syntax: %j',
  (text) => {
    const params = new URLSearchParams({
      project: text,
      budget: `600${text}`,
      format: `json${text}`,
    });
    for (const record of [
      `handoff:launch:${text}@1`,
      `handoff:launch:b@1${text}`,
      'handoff:launch:a@2',
    ]) {
      params.append('record', record);
    }
    const { selection, issues } = parseContextParams(params);
    expect(selection).toEqual({ project: 'launch', records: [pin] });
    expect(issues).toHaveLength(4);
  },
);

it('reports duplicate and excess records', () => {
  const records = Array.from({ length: 18 }, (_, index) => `record=handoff:launch:h${index}@1`);
  const { selection, issues } = parseQuery([...records, 'record=handoff:launch:h0@2'].join('&'));
  expect(selection?.records).toHaveLength(16);
  expect(selection?.records[0]?.revision).toBe(1);
  expect(issues).toEqual([
    'Left out 1 record named twice.',
    'Left out 2 records beyond the first 16.',
  ]);
});

it.each([
  ['512', 512],
  [' 1,048,576 ', 1_048_576],
  ['511', undefined],
  ['1048577', undefined],
  ['1e3', undefined],
  ['512,5', undefined],
  ['8.192', undefined],
])('parses the budget %j as %s', (text, budget) => {
  expect(parseBudget(text)).toBe(budget);
});
