import { Equal } from 'lucide-react';
import { memo, useCallback, type ReactNode } from 'react';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import { DiffNote } from '#/dashboard/components/diff/diff-note.tsx';
import { TextDiff } from '#/dashboard/components/diff/text-diff.tsx';
import { formatJson } from '#/dashboard/components/text/json-text.ts';
import { ScrollBox } from '#/dashboard/components/ui/scroll-box.tsx';
import { Loading } from '#/dashboard/components/ui/spinner.tsx';
import { HandoffDiff } from '#/dashboard/features/handoffs/components/handoff-diff.tsx';
import { parseHandoffValue } from '#/dashboard/features/handoffs/utils/handoff-value.ts';
import { useIncrementalResult } from '#/dashboard/hooks/use-incremental-result.ts';

interface ValueDiffProps {
  before: unknown;
  after: unknown;
}

/** Shows a word-level diff. Credentials in `before` and `after` must already be masked. */
export const ValueDiff = memo(function ValueDiff({ before, after }: ValueDiffProps): ReactNode {
  const [oldValue, newValue] = [parseHandoffValue(before), parseHandoffValue(after)];
  if (!oldValue || !newValue) return <SerializedDiff before={before} after={after} />;
  // An absent `corrects` and a null one mean the same.
  for (const { handoff } of [oldValue, newValue]) handoff.corrects ??= null;
  if (isJsonEqual(oldValue, newValue)) return <NoDifference />;
  return (
    <ScrollBox label="Changes">
      <HandoffDiff before={oldValue} after={newValue} />
    </ScrollBox>
  );
});

function SerializedDiff({ before, after }: ValueDiffProps): ReactNode {
  const texts = useIncrementalResult(
    useCallback(() => serializeValues(before, after), [before, after]),
  );
  if (!texts) return <Loading>Comparing…</Loading>;
  const [oldText, newText] = texts;
  const isText = typeof before === 'string' && typeof after === 'string';
  const hasTypeChanged = (typeof before === 'string') !== (typeof after === 'string');
  if (oldText === newText && !hasTypeChanged) return <NoDifference />;
  return (
    <ScrollBox label="Changes">
      {hasTypeChanged && (
        <DiffNote>
          {typeof after === 'string'
            ? 'It was JSON, and is now text.'
            : 'It was text, and is now JSON.'}
        </DiffNote>
      )}
      <TextDiff before={oldText} after={newText} kind={isText ? 'text' : 'code'} />
    </ScrollBox>
  );
}

/** Yields between the two values, because formatting 1 MiB of JSON can take a whole frame. */
function* serializeValues(before: unknown, after: unknown): Generator<void, [string, string]> {
  const serialize = (value: unknown): string =>
    typeof value === 'string' ? value : formatJson(value, after);
  const oldText = serialize(before);
  yield;
  return [oldText, serialize(after)];
}

function NoDifference(): ReactNode {
  return (
    <p className="flex items-center gap-2 p-3 text-faint">
      <Equal />
      No difference: the content is the same.
    </p>
  );
}
