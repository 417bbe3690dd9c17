import { useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { formatPin, type Pin } from '#/core/api/record.ts';
import { getRowStalePins } from '#/core/replica/attention.ts';
import type { Replica } from '#/core/replica/replica.ts';
import type { Row } from '#/core/replica/row.ts';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';

/** What was written elsewhere after the reviewer opened a handoff. */
export interface UnreadChanges {
  /** The row as the reviewer last read it, if the handoff has changed since. */
  readRow?: Row;
  /** The new revisions of evidence that has changed since. */
  evidence: Pin[];
  acknowledge: () => void;
}

interface ReadState {
  row?: Row;
  evidence: Pin[];
  isComplete: boolean;
}

/**
 * Tracks which revisions the reviewer has read. Live updates replace the open handoff at any
 * moment, so a key that was pressed for the old revision must not apply to the new one.
 */
export function useUnreadChanges(row: Row | undefined): UnreadChanges {
  const { outbox } = useSession();
  const isComplete = useReplica((replica) => replica.isComplete);
  const changedEvidence = useReplica(useShallow((replica) => getChangedEvidence(replica, row)));
  const current = { row, evidence: changedEvidence, isComplete };
  const [read, setRead] = useState<ReadState>(current);
  const acknowledge = (): void => setRead(current);

  if (row?.key !== read.row?.key) acknowledge();
  if (!row || row.key !== read.row?.key) return { evidence: [], acknowledge };
  if (row.revision !== outbox.skipOwnRevisions(read.row)) {
    return { readRow: read.row, evidence: [], acknowledge };
  }

  // Evidence that appears while the workspace is loading is not a change.
  const readPins = new Set(read.evidence.map(formatPin));
  const hasOwnWrite = row.revision !== read.row.revision;
  const evidence =
    read.isComplete && !hasOwnWrite
      ? current.evidence.filter((pin) => !readPins.has(formatPin(pin)))
      : [];
  if (hasOwnWrite || isComplete !== read.isComplete) acknowledge();
  return { evidence, acknowledge };
}

/** Returns the replica's own record heads, whose identity is stable between renders. */
function getChangedEvidence(replica: Replica, row: Row | undefined): Pin[] {
  const confirmed = row && replica.getConfirmedRow(row.key);
  return (confirmed ? getRowStalePins(confirmed, replica) : []).flatMap(
    ({ key }) => replica.revisions.get(key) ?? [],
  );
}
