import { generateRandomHex } from '#/core/api/ids.ts';
import { createRecordStep } from '#/core/writes/save-record.ts';
import { acknowledgeWholeWorkspace } from '#/dashboard/features/auth/components/acknowledgement.tsx';
import type { PendingEvidence } from '#/dashboard/features/handoff-editor/utils/form-values.ts';
import { isPending } from '#/dashboard/lib/outbox/outbox-entry.ts';
import { useOutboxMutation } from '#/dashboard/lib/outbox/use-outbox.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';

interface EvidenceWrite {
  /** Returns the write that is creating `key`, if there is one. */
  findPending: (key: string) => PendingEvidence | undefined;
  /** Adds the record to the outbox. Returns undefined if the user cancels, and throws if invalid. */
  createRecord: (key: string, value: unknown) => Promise<PendingEvidence | undefined>;
}

/**
 * Creates evidence that has no draft of its own. The handoff's draft keeps the returned stamp, so
 * the record is pinned even if the page is reloaded before it is saved.
 */
export function useEvidenceWrite(): EvidenceWrite {
  const { workspace, outbox } = useSession();
  const { mutate } = useOutboxMutation();
  return {
    findPending(key) {
      const entry = outbox.entries.find((entry) => isPending(entry) && entry.steps[0]?.key === key);
      return entry?.source.type === 'form' ? { key, stamp: entry.source.stamp } : undefined;
    },
    async createRecord(key, value) {
      if (!(await acknowledgeWholeWorkspace(workspace.principal))) return undefined;
      const step = createRecordStep(workspace, { key, revision: 0 }, value);
      const stamp = generateRandomHex(8);
      mutate({ source: { type: 'form', stamp, lineage: stamp }, steps: [step] });
      return { key, stamp };
    },
  };
}
