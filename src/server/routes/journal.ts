import { FEATURES } from '#/core/api/wire.ts';
import type { Snapshot } from '#/server/db/store.ts';
import { applyCommand, getWatermark } from '#/server/journal.ts';
import { readEvents, truncateToPage } from '#/server/pages.ts';
import type { Handlers } from './handlers.ts';

/** The core routes, which every workspace service provides. */
export const journalHandlers: Handlers<'workspace' | 'command' | 'events'> = {
  async workspace(_, { read, principal }) {
    const { name = '', sample } = (await read((snapshot) => snapshot.getWorkspace())) ?? {};
    return { name, principal, features: [...FEATURES], ...(sample && { sample }) };
  },

  command: (command, { write, principal: { actor } }) =>
    write((transaction) =>
      applyCommand(transaction, command, { actor, at: new Date().toISOString() }),
    ),

  async events({ after, limit, wait }, { request, longPoller, ...access }) {
    async function readPage(snapshot: Snapshot) {
      const high_watermark = await getWatermark(snapshot);
      const rows = after < high_watermark ? await snapshot.listEvents(after, limit) : [];
      const events = await readEvents(snapshot, truncateToPage(rows));
      const next_cursor = after + events.length;
      return { events, next_cursor, high_watermark, has_more: next_cursor < high_watermark };
    }
    if (wait === 0) return access.read(readPage);

    const { page } = await longPoller.poll(access, {
      queryKey: `${after} ${limit}`,
      timeoutMs: wait * 1000,
      signal: request.signal,
      async query(snapshot) {
        const page = await readPage(snapshot);
        // A watermark below the cursor also ends the poll, because it means a backup was restored.
        const isReady = page.high_watermark !== after;
        // A restored journal can have the same length, so its last event serves as a version.
        const lastEvents = isReady || after === 0 ? [] : await snapshot.listEvents(after - 1, 1);
        return { page, isReady, version: JSON.stringify(lastEvents) };
      },
    });
    return page;
  },
};
