import type { WorkspaceRecord } from './record.ts';
import type { JournalEvent } from './wire.ts';

export function toRecord(event: JournalEvent, created_by: string): WorkspaceRecord {
  const { sequence, actor, at, record } = event;
  return { ...record, sequence, actor, at, created_by };
}
