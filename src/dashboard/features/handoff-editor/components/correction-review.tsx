import { useDeferredValue, useMemo, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import type { Pin } from '#/core/api/record.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { isClosed } from '#/core/handoffs/handoff.ts';
import { TextDiff } from '#/dashboard/components/diff/text-diff.tsx';
import { QueryState } from '#/dashboard/components/query-state.tsx';
import { Checkbox } from '#/dashboard/components/ui/field.tsx';
import { Section } from '#/dashboard/components/ui/section.tsx';
import { useField } from '#/dashboard/features/handoff-editor/hooks/use-field.ts';
import {
  formatContentField,
  parseContent,
  type FormValues,
} from '#/dashboard/features/handoff-editor/utils/form-values.ts';
import { FieldRow } from '#/dashboard/features/handoffs/components/handoff-field.tsx';
import { FIELD_LABELS } from '#/dashboard/features/handoffs/utils/handoff-value.ts';
import { useRevision } from '#/dashboard/features/records/api/get-revision.ts';
import { useRow } from '#/dashboard/lib/replica/use-replica.ts';

const COMPARED_FIELDS = ['summary', 'reason', 'next_step', 'evidence', 'review_owner'] as const;

/** Shows how the correction differs from the revision that it corrects. */
export function CorrectionDiff(): ReactNode {
  const values = useDeferredValue(useWatch<FormValues>() as FormValues);
  const query = useRevision(values.corrects as Pin);
  const stored = query.data?.value;
  const changes = useMemo(() => {
    const [original, correction] = [parseContent(stored), maskCredentials(parseContent(values))];
    const fields = COMPARED_FIELDS.map((name) => ({
      name,
      before: formatContentField(original, name),
      after: formatContentField(correction, name),
    }));
    const changedFields = fields.filter(({ before, after }) => before !== after);
    if (changedFields.length === 0) {
      return <p className="text-faint">Nothing yet, apart from the expiry.</p>;
    }
    return (
      <dl className="divide-y overflow-hidden rounded-lg border">
        {changedFields.map(({ name, before, after }) => (
          <FieldRow key={name} label={FIELD_LABELS[name]} isLong>
            <TextDiff before={before} after={after} kind="field" />
          </FieldRow>
        ))}
      </dl>
    );
  }, [stored, values]);
  return (
    <Section title="What differs from the original">
      <QueryState query={query} resourceName="the original">
        {() => changes}
      </QueryState>
    </Section>
  );
}

export function CloseOriginalField({ originalKey }: { originalKey: string }): ReactNode {
  const { field } = useField('closesOriginal');
  const isOriginalClosed = isClosed(useRow(originalKey)?.handoff);
  if (isOriginalClosed && !field.value) return null;
  return (
    <Checkbox checked={field.value} onChange={(event) => field.onChange(event.target.checked)}>
      <span className="font-medium">Close the original too</span>
      <span className="block text-xs text-faint">
        Agents stop receiving it. This correction’s pin follows it.
      </span>
    </Checkbox>
  );
}
