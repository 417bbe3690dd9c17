import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { HANDOFF_LIMITS } from '#/core/handoffs/handoff-input.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { findHiddenRuns } from '#/core/utils/hidden-characters.ts';
import { normalizeLineEndings, restoreLineEndings } from '#/core/utils/line-endings.ts';
import { Field, Textarea } from '#/dashboard/components/ui/field.tsx';
import { useField } from '#/dashboard/features/handoff-editor/hooks/use-field.ts';
import { FIELD_LABELS } from '#/dashboard/features/handoffs/utils/handoff-value.ts';
import { isComposing } from '#/dashboard/lib/keyboard.ts';

const PLACEHOLDERS = {
  summary: 'What was done or proposed, in a sentence',
  reason: 'Why, and what it rests on. Markdown works here.',
  next_step: 'What the next person or agent should do',
};

const COUNTER_THRESHOLD_RATIO = 0.8;
const MAX_LABEL_LENGTH = 80;

function removeHiddenCharacters(text: string): string {
  let [result, offset] = ['', 0];
  for (const { start, end } of findHiddenRuns(text)) {
    result += text.slice(offset, start);
    offset = end;
  }
  return result + text.slice(offset);
}

export function TextField({ name }: { name: keyof typeof PLACEHOLDERS }): ReactNode {
  const { field, error, isLocked } = useField(name);
  // The schema's limit counts code points, not UTF-16 code units.
  const { length } = [...field.value];
  const limit = HANDOFF_LIMITS[name];
  const isSingleLine = name === 'summary';
  const [hiddenRun] = findHiddenRuns(field.value);
  const hiddenHint = hiddenRun && (
    <span className="wrap-anywhere text-warn">
      Holds invisible characters, which an agent reads ({hiddenRun.label.slice(0, MAX_LABEL_LENGTH)}
      ).{' '}
      <button
        type="button"
        className="link"
        onClick={() => field.onChange(removeHiddenCharacters(field.value))}
      >
        Remove them
      </button>
    </span>
  );
  const counter = length >= limit * COUNTER_THRESHOLD_RATIO && (
    <span className={clsx(length > limit && 'font-medium text-danger')}>
      {formatCount(length)} of {formatCount(limit)}
    </span>
  );
  return (
    <Field label={FIELD_LABELS[name]} error={error} hint={hiddenHint} aside={counter}>
      {(control) => (
        <Textarea
          {...control}
          {...field}
          aria-required
          data-autofocus={isSingleLine || undefined}
          readOnly={isLocked}
          rows={isSingleLine ? 1 : 5}
          placeholder={PLACEHOLDERS[name]}
          className={clsx(
            isSingleLine && 'min-h-0! resize-none text-lg! font-medium placeholder:font-normal',
          )}
          value={normalizeLineEndings(field.value)}
          onChange={({ target }) => field.onChange(restoreLineEndings(target.value, field.value))}
          onKeyDown={(event) => {
            if (isSingleLine && event.key === 'Enter' && !isComposing(event))
              event.preventDefault();
          }}
        />
      )}
    </Field>
  );
}
