import type { ReactNode } from 'react';
import type { Handoff } from '#/core/handoffs/handoff.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import { Changed } from '#/dashboard/components/diff/diff-row.tsx';
import { TextDiff } from '#/dashboard/components/diff/text-diff.tsx';
import { formatJson } from '#/dashboard/components/text/json-text.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import {
  FIELD_LABELS,
  getChangedFields,
  type HandoffValue,
} from '#/dashboard/features/handoffs/utils/handoff-value.ts';
import { FieldRow, formatFieldValue } from './handoff-field.tsx';

const LONG_FIELDS = new Set<keyof Handoff>([
  'summary',
  'reason',
  'next_step',
  'evidence',
  'corrects',
]);

export function HandoffDiff({
  before,
  after,
}: Record<'before' | 'after', HandoffValue>): ReactNode {
  return (
    <dl className="divide-y">
      {getChangedFields(before.handoff, after.handoff).map((field) => {
        const [oldText, newText] = formatFieldPair(before.handoff, after.handoff, field);
        const isLong = LONG_FIELDS.has(field);
        return (
          <FieldRow key={field} label={FIELD_LABELS[field]} isLong={isLong}>
            {isLong ? (
              <TextDiff before={oldText} after={newText} kind="field" />
            ) : (
              <>
                <Changed side="before">
                  <RevealedText text={oldText} />
                </Changed>
                <span className="text-faint"> → </span>
                <Changed side="after">
                  <RevealedText text={newText} />
                </Changed>
              </>
            )}
          </FieldRow>
        );
      })}
      {!isJsonEqual(before.unknownFields, after.unknownFields) && (
        <FieldRow label="Other fields" isLong>
          <TextDiff
            before={formatJson(before.unknownFields, after.unknownFields)}
            after={formatJson(after.unknownFields, after.unknownFields)}
            kind="code"
          />
        </FieldRow>
      )}
    </dl>
  );
}

/** Falls back to JSON if both values format identically, as expiries seconds apart do. */
function formatFieldPair(before: Handoff, after: Handoff, field: keyof Handoff): [string, string] {
  const [oldText, newText] = [formatFieldValue(before, field), formatFieldValue(after, field)];
  if (oldText !== newText) return [oldText, newText];
  return [JSON.stringify(before[field]), JSON.stringify(after[field])];
}
