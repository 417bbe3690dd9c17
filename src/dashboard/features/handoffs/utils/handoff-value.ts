import { isJsonObject } from '#/core/api/record.ts';
import { formatHandoffKey, parseHandoff, type Handoff } from '#/core/handoffs/handoff.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';

/** The order of the keys is the display order. */
export const FIELD_LABELS: Record<keyof Handoff, string> = {
  summary: 'Summary',
  status: 'Status',
  review_owner: 'Review owner',
  expires_at: 'Expires',
  reason: 'Reason',
  next_step: 'Next step',
  evidence: 'Evidence',
  corrects: 'Corrects',
  contributed_by: 'Contributed by',
  project: 'Project',
  id: 'Id',
};

export const HANDOFF_FIELDS = Object.keys(FIELD_LABELS) as (keyof Handoff)[];

export interface HandoffValue {
  handoff: Handoff;
  /** Fields outside the handoff schema, which another client may have stored. */
  unknownFields: Record<string, unknown>;
}

/** Returns undefined if `value` is not a handoff, or cannot be shown in full as one. */
export function parseHandoffValue(value: unknown): HandoffValue | undefined {
  if (!isJsonObject(value)) return undefined;
  const { project, id } = value;
  if (typeof project !== 'string' || typeof id !== 'string') return undefined;
  const handoff = parseHandoff({ key: formatHandoffKey({ project, id }), value });
  if (!handoff) return undefined;
  // `parseHandoff` drops unknown fields inside a pin, which would hide them from the reviewer.
  const pins: unknown[] = [value.evidence, value.corrects ?? []].flat();
  if (pins.some((pin) => Object.keys(pin as object).length > 2)) return undefined;
  const entries = Object.entries(value).filter(([name]) => !Object.hasOwn(FIELD_LABELS, name));
  return { handoff, unknownFields: Object.fromEntries(entries) };
}

export function getChangedFields(before: Handoff, after: Handoff): (keyof Handoff)[] {
  return HANDOFF_FIELDS.filter(
    (field) => !isJsonEqual(before[field] ?? null, after[field] ?? null),
  );
}
