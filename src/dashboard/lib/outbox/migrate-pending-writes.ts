import { z } from 'zod';
import { pinSchema } from '#/core/api/record.ts';
import { commandSchema } from '#/core/api/wire.ts';
import { listDrafts } from '#/dashboard/lib/drafts/draft-entries.ts';
import type { DraftStorage } from '#/dashboard/lib/drafts/draft-storage.ts';
import type { OutboxEntry } from './outbox-entry.ts';
import type { OutboxStorage } from './outbox-storage.ts';

const V1_PREFIX = 'write/';

const v1WriteSchema = z.object({
  /** The stamp of the draft that was submitted. */
  owner: z.string(),
  command: commandSchema,
  /** Unknown fields of the replaced revision contained a credential, and were not stored. */
  lacksFields: z.boolean(),
});

const v1DraftSchema = z.object({
  corrects: pinSchema.nullable(),
  closesOriginal: z.boolean(),
  carriesPins: z.boolean(),
});

/** Moves the pending writes that version 0.1.0 stored among the drafts into the outbox. */
export function migratePendingWrites(drafts: DraftStorage, storage: OutboxStorage): void {
  for (const name of drafts.names().filter((name) => name.startsWith(V1_PREFIX))) {
    const write = drafts.read(name, v1WriteSchema);
    if (write && storage.write(toOutboxEntry(write, drafts))) drafts.remove(name);
  }
}

function toOutboxEntry(
  { owner: stamp, command, lacksFields }: z.output<typeof v1WriteSchema>,
  drafts: DraftStorage,
): OutboxEntry {
  const { key, value, expected_revision: revision, request_id: requestId } = command;
  const draft = listDrafts(drafts).find((entry) => entry.stamp === stamp);
  const values = v1DraftSchema.safeParse(draft?.content).data;
  const action = lacksFields
    ? { kind: 'save_handoff' as const, value, keepsNotes: true }
    : { kind: 'save_record' as const, value };
  return {
    id: requestId,
    createdAt: Date.now(),
    source: { type: 'form', stamp, lineage: stamp },
    steps: [{ key, revision, requestId, action }],
    cascadesPins: false,
    isValidated: true,
    followUp: values && {
      closeOriginal: (values.closesOriginal && values.corrects) || undefined,
      cascadesPins: values.carriesPins,
    },
    dismissedKeys: [],
  };
}
