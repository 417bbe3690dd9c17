import type { Pin } from '#/core/api/record.ts';
import type { Saved } from '#/core/api/write.ts';

/** The output of the MCP write tools and of `save` for a saved write. */
export interface Receipt extends Pin {
  sequence: number;
  replayed: boolean;
  unchanged?: true;
}

export function toReceipt({ event, replayed, unchanged }: Saved): Receipt {
  const { key, revision } = event.record;
  return { key, revision, sequence: event.sequence, replayed, ...(unchanged && { unchanged }) };
}
