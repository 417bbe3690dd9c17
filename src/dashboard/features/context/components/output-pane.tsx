import { clsx } from 'clsx';
import { useId, useRef, type ReactNode } from 'react';
import { formatCount, pluralize } from '#/core/utils/format-count.ts';
import { ErrorNotice } from '#/dashboard/components/query-state.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import { Segmented } from '#/dashboard/components/ui/segmented.tsx';
import { Loading } from '#/dashboard/components/ui/spinner.tsx';
import type { SelectionValidation } from '#/dashboard/features/context/api/validate-selection.ts';
import type { SelectionEditor } from '#/dashboard/features/context/hooks/use-selection-editor.ts';
import type { Preview, PreviewRequest } from '#/dashboard/features/context/utils/preview.ts';
import { ExactText } from './exact-text.tsx';
import { ExportBar } from './export-bar.tsx';
import { ProblemList } from './problem-list.tsx';

const FORMATS = [
  { value: 'json', label: 'JSON' },
  { value: 'markdown', label: 'Markdown' },
] as const;

/** An approximation, because every model has its own tokenizer. */
const BYTES_PER_TOKEN = 4;

interface OutputPaneProps {
  request: PreviewRequest;
  preview: Preview;
  validation: SelectionValidation;
  editor: SelectionEditor;
}

export function OutputPane({ request, preview, validation, editor }: OutputPaneProps): ReactNode {
  const titleId = useId();
  const outputRef = useRef<HTMLDivElement>(null);
  const { validated, error, retry } = validation;
  const focusOutput = (): void => outputRef.current?.focus({ preventScroll: true });

  function renderOutput(): ReactNode {
    if (error) {
      return (
        <div className="p-4">
          <ErrorNotice title="Could not check the selection" error={error} onRetry={retry} />
        </div>
      );
    }
    switch (preview.status) {
      case 'checking':
        return <Loading>Checking…</Loading>;
      case 'blocked':
        return (
          <ProblemList
            validationResults={validated?.validationResults ?? []}
            editor={editor}
            onFix={focusOutput}
          />
        );
      case 'too_small': {
        const raiseBudget = (): void => {
          focusOutput();
          editor.setOptions({ budget: preview.minimumBudget });
        };
        return (
          <Notice
            tone="warn"
            className="m-4"
            title="The budget is too small"
            actions={
              <Button onClick={raiseBudget}>
                Raise it to {formatCount(preview.minimumBudget)}
              </Button>
            }
          >
            Saying what was left out, and why, takes up to{' '}
            {pluralize(preview.minimumBudget, 'byte')} by itself.
          </Notice>
        );
      }
      case 'fitted':
        return <ExactText context={preview.fitted.context} format={request.format} />;
    }
  }

  return (
    <section
      aria-labelledby={titleId}
      className="flex min-w-0 flex-1 flex-col max-xl:border-t xl:min-h-0 xl:border-l"
    >
      <div className="flex shrink-0 items-center gap-3 border-b px-4 py-2.5">
        <div className="min-w-0 flex-1">
          <h2 id={titleId} className="font-medium">
            What the agent gets
          </h2>
          <p className="text-xs text-faint tabular-nums">
            <span role="status">{error ? 'Unknown' : formatOutcome(preview, request)}</span>
            {!error &&
              preview.status === 'fitted' &&
              ` · ${formatSize(preview.fitted.bytes, request)}`}
          </p>
        </div>
        <Segmented
          label="Format"
          value={request.format}
          options={FORMATS}
          onChange={(format) => editor.setOptions({ format })}
        />
      </div>
      <div
        ref={outputRef}
        role="group"
        aria-label="Output"
        tabIndex={0}
        className={clsx(
          'relative flex-1 bg-sunken -outline-offset-2 xl:min-h-0 xl:overflow-y-auto',
          validated &&
            validated.validationResults.length < request.records.length &&
            '*:opacity-60',
        )}
      >
        {renderOutput()}
      </div>
      <ExportBar request={request} preview={preview} validation={validation} />
    </section>
  );
}

function formatOutcome(preview: Preview, { records }: PreviewRequest): string {
  switch (preview.status) {
    case 'checking':
      return 'Not checked yet';
    case 'blocked':
      return `Nothing: ${pluralize(preview.problems.length, 'problem')}`;
    case 'too_small':
      return 'Nothing: the budget is too small';
    case 'fitted':
      return `${preview.fitted.context.handoffs.length} of ${records.length} included`;
  }
}

function formatSize(bytes: number, { byte_budget }: PreviewRequest): string {
  const tokens = Number((bytes / BYTES_PER_TOKEN).toPrecision(2));
  return `${formatCount(bytes)} of ${formatCount(byte_budget)} bytes · an estimated ${formatCount(tokens)} tokens`;
}
