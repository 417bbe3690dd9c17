import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Pin } from '#/core/api/record.ts';
import { getReadOnlyReason } from '#/core/api/workspace.ts';
import type { Problem, ValidationResult } from '#/core/context/checks.ts';
import { parseHandoffKey } from '#/core/handoffs/handoff.ts';
import { formatCount, pluralize } from '#/core/utils/format-count.ts';
import { Button, getButtonClass } from '#/dashboard/components/ui/button.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import type { SelectionEditor } from '#/dashboard/features/context/hooks/use-selection-editor.ts';
import { useTriageMutation } from '#/dashboard/features/outbox/hooks/use-triage-mutation.tsx';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { urls } from '#/dashboard/lib/urls.ts';
import { PinnedHandoff } from './pinned-handoff.tsx';
import { ProblemItem } from './problem-item.tsx';

/** With more problems than this, every diff starts collapsed. */
const MAX_EXPANDED_DIFFS = 4;
/** A valid handoff pins at most 32 records and one original, so it has at most 33 problems. */
const MAX_LISTED_PROBLEMS = 33;
const FIXABLE_BY_EDIT: Problem['code'][] = [
  'handoff_malformed',
  'credential_detected',
  'source_missing',
];

interface ProblemListProps {
  validationResults: ValidationResult[];
  editor: SelectionEditor;
  /** Called before a fix unmounts its own button, so that the parent can move focus. */
  onFix: () => void;
}

export function ProblemList({ validationResults, ...rest }: ProblemListProps): ReactNode {
  const blocked = validationResults.filter((result) => result.kind === 'blocked');
  const problemCount = blocked.reduce((sum, { problems }) => sum + problems.length, 0);
  return (
    <div className="flex flex-col gap-3 p-4">
      <Notice
        tone="danger"
        title={`${pluralize(problemCount, 'problem blocks', 'problems block')} this context`}
      >
        An agent that asked for it would get an error, and none of the handoffs.
      </Notice>
      <ul aria-label="Problems" className="flex flex-col gap-3">
        {blocked.map(({ pin, problems }) => (
          <BlockedHandoff
            key={pin.key}
            pin={pin}
            problems={problems}
            defaultOpen={problemCount <= MAX_EXPANDED_DIFFS}
            {...rest}
          />
        ))}
      </ul>
    </div>
  );
}

interface BlockedHandoffProps extends Omit<ProblemListProps, 'validationResults'> {
  pin: Pin;
  problems: Problem[];
  defaultOpen: boolean;
}

function BlockedHandoff({
  pin,
  problems,
  defaultOpen,
  editor,
  onFix,
}: BlockedHandoffProps): ReactNode {
  const session = useSession();
  const submitTriage = useTriageMutation();
  const [isRepinning, setRepinning] = useState(false);
  const name = parseHandoffKey(pin.key);
  const disabledReason = getReadOnlyReason(session.workspace);
  const currentPins = problems.flatMap(({ source, current }) =>
    source && current ? { key: source, revision: current } : [],
  );

  async function updatePins(pins: Pin[]): Promise<void> {
    setRepinning(true);
    await submitTriage([{ ...pin, action: { kind: 'repin', pins } }], { onStart: onFix });
    setRepinning(false);
  }
  const renderRepinButton = (label: string, pins: Pin[]): ReactNode => (
    <Button
      disabledReason={disabledReason}
      isPending={isRepinning}
      onClick={() => void updatePins(pins)}
    >
      {label}
    </Button>
  );

  function renderFixAction({ code, source, current }: Problem): ReactNode {
    if (source && current) {
      return renderRepinButton(`Re-pin to r${current}`, [{ key: source, revision: current }]);
    }
    if (current) {
      const selectCurrentRevision = (): void => {
        onFix();
        editor.replace(pin, { ...pin, revision: current });
      };
      return <Button onClick={selectCurrentRevision}>Take r{current}</Button>;
    }
    if (!name || !FIXABLE_BY_EDIT.includes(code)) return null;
    if (disabledReason) return <Button disabledReason={disabledReason}>Edit handoff</Button>;
    return (
      <Link href={urls.edit(name)} className={getButtonClass()}>
        Edit handoff
      </Link>
    );
  }

  return (
    <li className="divide-y rounded-lg border bg-surface">
      <div className="flex items-center gap-1.5 py-1.5 pr-1.5 pl-3">
        <div className="min-w-0 flex-1 pt-1">
          <PinnedHandoff pin={pin} />
        </div>
        {currentPins.length > 1 && renderRepinButton('Re-pin all', currentPins)}
        <Button
          variant="ghost"
          title="Remove it from the selection"
          onClick={() => {
            onFix();
            editor.remove(pin.key);
          }}
        >
          Remove
        </Button>
      </div>
      {problems.slice(0, MAX_LISTED_PROBLEMS).map((problem, index) => (
        <ProblemItem
          key={`${problem.source}/${index}`}
          problem={problem}
          defaultOpen={defaultOpen}
          action={renderFixAction(problem)}
        />
      ))}
      {problems.length > MAX_LISTED_PROBLEMS && (
        <p className="px-3 py-2 text-faint">
          and {formatCount(problems.length - MAX_LISTED_PROBLEMS)} more
        </p>
      )}
    </li>
  );
}
