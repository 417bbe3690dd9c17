import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { STATUSES } from '#/core/handoffs/handoff.ts';
import { compileFilter } from '#/core/replica/row-filter.ts';
import { SORTS } from '#/core/replica/sorted-rows.ts';
import { parseListParams } from './list-params.ts';
import { urls } from './urls.ts';

const parse = (url: string) => {
  const { pathname, searchParams } = new URL(url, 'http://desk.test');
  return parseListParams(searchParams, pathname === '/');
};

test('list parameters round-trip through list URLs and handoff URLs', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a é&=#%+?/,:@😀', '%3A'), minLength: 1 });
  const listParams = fc.record({
    isInbox: fc.boolean(),
    project: text,
    status: fc.subarray([...STATUSES]),
    owner: fc.array(text),
    author: text,
    attention: fc.constantFrom('any' as const, 'expired' as const),
    q: text,
    sort: fc.constantFrom(...SORTS),
  });
  await fc.assert(
    fc.property(listParams, (params) => {
      expect(parse(urls.list(params))).toEqual(params);
      expect(parse(urls.handoff({ project: 'p', id: 'i' }, params))).toEqual(params);
    }),
  );
});

test('any query string parses to a valid filter', async () => {
  const names = fc.constantFrom('q', 'status', 'sort', 'attention', 'owner', 'project');
  const queries = fc.array(fc.tuple(names, fc.string({ unit: 'binary' })));
  await fc.assert(
    fc.property(queries, (pairs) => {
      const params = parse(`/handoffs?${pairs.map((pair) => pair.join('=')).join('&')}`);
      expect([undefined, ...SORTS]).toContain(params.sort);
      expect(compileFilter(params)).toBeTypeOf('function');
    }),
  );
});
