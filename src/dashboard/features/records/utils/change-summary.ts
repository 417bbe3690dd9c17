import { isJsonObject } from '#/core/api/record.ts';
import { getHandoffPins, type Handoff, type Status } from '#/core/handoffs/handoff.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import { normalizeLineEndings } from '#/core/utils/line-endings.ts';
import { formatFieldValue } from '#/dashboard/features/handoffs/components/handoff-field.tsx';
import {
  FIELD_LABELS,
  getChangedFields,
  parseHandoffValue,
  type HandoffValue,
} from '#/dashboard/features/handoffs/utils/handoff-value.ts';

export interface ChangeSummary {
  /** Goes between the actor and the record name, as in "mira closed …". */
  verb: string;
  /** A self-contained description, such as "Reassigned to legal". */
  detail: string;
}

const STATUS_VERBS: Record<Status, string> = {
  proposed: 'sent back',
  in_progress: 'continued',
  blocked: 'blocked',
  ready_for_review: 'asked for review of',
  corrected: 'asked for review of',
  closed: 'closed',
};
const FIELD_VERBS: Partial<Record<keyof Handoff, string>> = {
  review_owner: 'reassigned',
  expires_at: 'changed the expiry of',
  evidence: 'changed the evidence of',
  corrects: 'changed the evidence of',
};
const MAX_LISTED_NAMES = 3;
const UNCHANGED = { verb: 'saved', detail: 'No visible change' };

/** `before` is undefined for a first revision. */
export function summarizeChange(before: unknown, after: unknown): ChangeSummary {
  const [oldValue, newValue] = [parseHandoffValue(before), parseHandoffValue(after)];
  if (before === undefined) {
    if (!newValue) return { verb: 'created', detail: 'Created' };
    const detail = `Filed as ${formatFieldValue(newValue.handoff, 'status').toLowerCase()}`;
    return { verb: newValue.handoff.corrects ? 'filed the correction' : 'filed', detail };
  }
  if (oldValue && newValue) return summarizeHandoffChange(oldValue, newValue);
  if (isJsonEqual(before, after)) return UNCHANGED;
  return { verb: 'revised', detail: describeSourceChange(before, after) };
}

function summarizeHandoffChange(before: HandoffValue, after: HandoffValue): ChangeSummary {
  const [oldHandoff, newHandoff] = [before.handoff, after.handoff];
  // Every write sets `contributed_by`, and the actor is displayed separately.
  const fields = getChangedFields(oldHandoff, newHandoff).filter(
    (field) => field !== 'contributed_by',
  );
  const repins = describeRepins(oldHandoff, newHandoff);
  const details: string[] = [];
  const editedLabels: string[] = [];
  for (const field of fields) {
    const [oldText, newText] = [
      formatFieldValue(oldHandoff, field),
      formatFieldValue(newHandoff, field),
    ];
    const isPinField = field === 'evidence' || field === 'corrects';
    if (field === 'status') details.push(`${oldText} → ${newText}`);
    else if (field === 'review_owner') details.push(`Reassigned to ${newText}`);
    else if (field === 'expires_at') details.push(`Expires ${newText}`);
    else if (!(repins && isPinField)) editedLabels.push(FIELD_LABELS[field].toLowerCase());
  }
  if (!isJsonEqual(before.unknownFields, after.unknownFields)) editedLabels.push('other fields');
  if (repins) details.push(`Re-pinned ${formatNames(repins)}`);
  if (editedLabels.length > 0) details.push(`Edited ${formatNames(editedLabels)}`);
  if (details.length === 0) return UNCHANGED;

  const [firstField] = fields;
  let verb = (fields.length === 1 && firstField && FIELD_VERBS[firstField]) || 'edited';
  if (repins && details.length === 1) verb = 're-pinned';
  if (fields.includes('status')) verb = STATUS_VERBS[newHandoff.status];
  return { verb, detail: details.join(' · ') };
}

/** Returns undefined unless both handoffs pin the same keys and some revisions differ. */
function describeRepins(before: Handoff, after: Handoff): string[] | undefined {
  const [oldPins, newPins] = [getHandoffPins(before), getHandoffPins(after)];
  if (
    oldPins.length !== newPins.length ||
    oldPins.some(({ key }, index) => key !== newPins[index]?.key)
  ) {
    return undefined;
  }
  const repins = newPins.flatMap(({ key, revision }, index) =>
    revision === oldPins[index]?.revision
      ? []
      : `${key} r${oldPins[index]?.revision} → r${revision}`,
  );
  return repins.length > 0 ? repins : undefined;
}

function describeSourceChange(before: unknown, after: unknown): string {
  if (typeof before === 'string' && typeof after === 'string') {
    const [oldText, newText] = [normalizeLineEndings(before), normalizeLineEndings(after)];
    if (oldText === newText) return 'Changed the line endings';
    const lengthDelta = newText.length - oldText.length;
    if (lengthDelta === 0) return 'Edited the text';
    return `Edited the text, ${pluralize(Math.abs(lengthDelta), 'character')} ${lengthDelta > 0 ? 'longer' : 'shorter'}`;
  }
  if (!isJsonObject(before) || !isJsonObject(after)) return 'Changed the content';
  const names = [...new Set([...Object.keys(after), ...Object.keys(before)])];
  return `Changed ${formatNames(names.filter((name) => !isJsonEqual(before[name], after[name])))}`;
}

function formatNames(names: string[]): string {
  const text = names
    .slice(0, MAX_LISTED_NAMES)
    .map((name) => name.slice(0, 200))
    .join(', ');
  return names.length > MAX_LISTED_NAMES
    ? `${text} and ${pluralize(names.length - MAX_LISTED_NAMES, 'other')}`
    : text;
}
