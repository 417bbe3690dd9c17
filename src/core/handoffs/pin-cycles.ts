import type { Workspace } from '#/core/api/workspace.ts';
import { readRecords } from '#/core/records/read-records.ts';
import { createFieldError } from '#/core/utils/errors.ts';
import { getPinnedKeys } from './backlinks.ts';
import type { HandoffFields } from './handoff-input.ts';
import { formatHandoffKey, isClosed, parseHandoff, parseHandoffKey } from './handoff.ts';

/**
 * Throws if `fields` pins an open handoff that pins it back, directly or through others. Updating
 * any pin in such a cycle makes the next one stale, so the handoffs could never all be current.
 */
export async function checkNoPinCycle(workspace: Workspace, fields: HandoffFields): Promise<void> {
  if (isClosed(fields)) return;
  const ownKey = formatHandoffKey(fields);
  /** For each handoff that was reached, the directly pinned key that leads to it. */
  const origins = new Map(getPinnedKeys(fields).map((key) => [key, key]));

  for (let frontier = [...origins.keys()]; frontier.length > 0;) {
    const records = await readRecords(workspace, frontier.filter(parseHandoffKey), {
      values: true,
    });
    frontier = [];
    for (const record of records.values()) {
      const handoff = parseHandoff(record);
      if (!handoff || isClosed(handoff)) continue;
      const origin = origins.get(record.key) as string;
      for (const key of getPinnedKeys(handoff)) {
        if (key === ownKey) {
          const field = origin === fields.corrects?.key ? 'corrects' : 'evidence';
          const message = `Circular pin: ${origin} depends on ${ownKey}, so the two pins can never both be current. Remove one of them.`;
          throw createFieldError('invalid_request', [{ field, message }]);
        }
        if (origins.has(key)) continue;
        origins.set(key, origin);
        frontier.push(key);
      }
    }
  }
}
