import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { parseHandoffKey, STATUSES, type Status } from '#/core/handoffs/handoff.ts';
import { findNames, resolveProjectName } from '#/core/handoffs/names.ts';
import { Field, Input } from '#/dashboard/components/ui/field.tsx';
import { Select } from '#/dashboard/components/ui/select.tsx';
import { SuggestInput } from '#/dashboard/components/ui/suggest-input.tsx';
import { useField } from '#/dashboard/features/handoff-editor/hooks/use-field.ts';
import { type FormValues } from '#/dashboard/features/handoff-editor/utils/form-values.ts';
import { suggestId } from '#/dashboard/features/handoff-editor/utils/validation.ts';
import { STATUS_LABELS } from '#/dashboard/features/handoffs/components/status.tsx';
import { FIELD_LABELS } from '#/dashboard/features/handoffs/utils/handoff-value.ts';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';

const MAX_SUGGESTIONS = 6;

export function ProjectField({ isFixed }: { isFixed: boolean }): ReactNode {
  const { live } = useSession();
  const { field, error, isLocked } = useField('project');
  const resolvedName = useReplica(({ counts }) =>
    resolveProjectName(field.value, counts.byProject),
  );
  const isNew = useReplica(
    (replica) => replica.isComplete && !replica.counts.byProject.has(resolvedName),
  );
  const suggest = (query: string): string[] => {
    const handoffCounts = [...live.replica.counts.byProject].map(
      ([name, { total }]) => [name, total] as const,
    );
    return findNames(handoffCounts, query, MAX_SUGGESTIONS);
  };
  const hint =
    resolvedName && isNew && !isLocked ? `Starts a new project: ${resolvedName}` : undefined;
  return (
    <Field label={FIELD_LABELS.project} error={error} hint={hint}>
      {(control) => (
        <SuggestInput
          {...control}
          {...field}
          aria-required
          readOnly={isLocked || isFixed}
          placeholder="Find or name one"
          suggest={suggest}
          onBlur={() => resolvedName !== field.value && field.onChange(resolvedName)}
        />
      )}
    </Field>
  );
}

interface IdFieldProps {
  isFixed: boolean;
  /** The key being saved. Without it, the suggested id would change once the record exists. */
  submittedKey?: string;
}

export function IdField({ isFixed, submittedKey = '' }: IdFieldProps): ReactNode {
  const { field, error, isLocked } = useField('id');
  const [project, summary] = useWatch<FormValues, ['project', 'summary']>({
    name: ['project', 'summary'],
  });
  const suggestedId = useReplica((replica) =>
    summary.trim()
      ? suggestId(replica, resolveProjectName(project, replica.counts.byProject), summary)
      : '',
  );
  return (
    <Field label={FIELD_LABELS.id} error={error}>
      {(control) => (
        <Input
          {...control}
          {...field}
          readOnly={isLocked || isFixed}
          spellCheck={false}
          placeholder="Follows the summary"
          className="text-ellipsis"
          value={parseHandoffKey(submittedKey)?.id ?? field.value ?? suggestedId}
          onChange={(event) => field.onChange(event.target.value)}
          onBlur={() => field.value === '' && field.onChange(null)}
        />
      )}
    </Field>
  );
}

export function OwnerField(): ReactNode {
  const { live } = useSession();
  const { field, error, isLocked } = useField('review_owner');
  return (
    <Field label={FIELD_LABELS.review_owner} error={error}>
      {(control) => (
        <SuggestInput
          {...control}
          {...field}
          aria-required
          dir="auto"
          readOnly={isLocked}
          placeholder="Who should look"
          suggest={(query) => findNames(live.replica.counts.byOwner, query, MAX_SUGGESTIONS)}
        />
      )}
    </Field>
  );
}

export function StatusField(): ReactNode {
  const { field, error } = useField('status');
  const corrects = useWatch<FormValues, 'corrects'>({ name: 'corrects' });
  const statusOptions = STATUSES.filter(
    (status) => status !== 'corrected' || corrects || status === field.value,
  );
  return (
    <Field label={FIELD_LABELS.status} error={error}>
      {(control) => (
        <Select
          {...control}
          {...field}
          onChange={(event) => field.onChange(event.target.value as Status)}
        >
          {statusOptions.map((status) => (
            <option key={status} value={status}>
              {STATUS_LABELS[status]}
            </option>
          ))}
        </Select>
      )}
    </Field>
  );
}
