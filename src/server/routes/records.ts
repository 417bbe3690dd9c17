import { LIMITS } from '#/core/api/wire.ts';
import type { Snapshot, StoredRecord, StoredRevision } from '#/server/db/store.ts';
import { getWatermark } from '#/server/journal.ts';
import { createTooLargeError } from '#/server/json.ts';
import { readEvents, readValues, truncateToPage } from '#/server/pages.ts';
import type { Handlers } from './handlers.ts';

export const recordHandlers: Handlers<'records' | 'batch' | 'history'> = {
  records: ({ values, limit, containing, ...query }, { read }) =>
    read(async (snapshot) => {
      const watermark = await getWatermark(snapshot);
      // A search reads every value in its range, so each request covers a bounded range.
      const after = Math.min(watermark, (query.before ?? Infinity) - 1) - LIMITS.searchedSequences;
      const search = containing ? { after, text: containing } : undefined;
      const searchCursor = search && after > 0 ? after + 1 : null;

      const includeValues = values === 'true';
      const rows = await snapshot.listRecords({ ...query, search, limit: limit + 1 });
      const page = (includeValues ? truncateToPage(rows) : rows).slice(0, limit);
      return {
        records: await readRecords(snapshot, page, includeValues),
        next_cursor: getNextCursor(page, rows) ?? searchCursor,
        watermark,
      };
    }),

  async batch(input, { read }) {
    if (input.keys.length > LIMITS.batchKeys) {
      throw createTooLargeError('The batch', LIMITS.batchKeys, 'keys');
    }
    const keys = [...new Set(input.keys)];
    return read(async (snapshot) => {
      const rowByKey = new Map((await snapshot.getRecords(keys)).map((row) => [row.key, row]));
      const rows = keys.flatMap((key) => rowByKey.get(key) ?? []);
      if (input.values && rows.reduce((sum, { bytes }) => sum + bytes, 0) > LIMITS.batchBytes) {
        throw createTooLargeError('The batch', LIMITS.batchBytes, 'bytes of values');
      }
      return {
        records: await readRecords(snapshot, rows, input.values),
        missing: keys.filter((key) => !rowByKey.has(key)),
        watermark: await getWatermark(snapshot),
      };
    });
  },

  history: ({ limit, ...query }, { read }) =>
    read(async (snapshot) => {
      const rows = await snapshot.listHistory({ ...query, limit: limit + 1 });
      const page = truncateToPage(rows).slice(0, limit);
      return { events: await readEvents(snapshot, page), next_cursor: getNextCursor(page, rows) };
    }),
};

async function readRecords(snapshot: Snapshot, rows: StoredRecord[], includeValues: boolean) {
  const values = includeValues ? await readValues(snapshot, rows) : [];
  return rows.map(({ key, revision, sequence, actor, at, created_by }, index) => ({
    key,
    revision,
    sequence,
    actor,
    at: at ?? undefined,
    created_by,
    value: values[index],
  }));
}

/** `rows` is queried with `limit + 1`, so it is longer than `page` if another page follows. */
function getNextCursor(page: StoredRevision[], rows: StoredRevision[]): number | null {
  return page.length < rows.length ? (page.at(-1)?.sequence ?? null) : null;
}
