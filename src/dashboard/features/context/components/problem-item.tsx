import { useState, type ReactNode } from 'react';
import type { Problem } from '#/core/context/checks.ts';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { RevisionDiff } from '#/dashboard/features/records/components/revision-diff.tsx';

interface ProblemItemProps {
  problem: Problem;
  defaultOpen: boolean;
  action: ReactNode;
}

export function ProblemItem({ problem, defaultOpen, action }: ProblemItemProps): ReactNode {
  const { key, source = key, pinned = 0, current = 0 } = problem;
  const [isOpen, setOpen] = useState(defaultOpen);
  // A URL or another client's pin can name a future revision, for which no diff exists.
  const hasDiff = pinned < current;
  return (
    <div className="flex flex-col gap-2 py-1.5 pr-1.5 pl-3">
      <div className="flex min-h-7 flex-wrap items-center justify-end gap-1.5">
        <p className="min-w-0 flex-1 basis-48 wrap-anywhere text-soft">
          {describeProblem(problem)}
        </p>
        {hasDiff && (
          <Button variant="ghost" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? 'Hide diff' : 'Show diff'}
          </Button>
        )}
        {action}
      </div>
      {hasDiff && isOpen && (
        <div className="pr-1.5 pb-1.5">
          <RevisionDiff recordKey={source} from={pinned} to={current} />
        </div>
      )}
    </div>
  );
}

function describeProblem({ code, source = 'a pinned record', pinned, current }: Problem): string {
  switch (code) {
    case 'wrong_project':
      return 'It is not a handoff of this project.';
    case 'handoff_missing':
      return 'This workspace has no such handoff.';
    case 'handoff_changed':
      return `Changed since it was selected: r${pinned} → r${current}`;
    case 'handoff_malformed':
      return 'It is not a well-formed handoff.';
    case 'credential_detected':
      return 'It contains what looks like a credential.';
    case 'source_missing':
      return `Evidence missing: ${source} does not exist.`;
    case 'source_changed':
      return `Evidence changed: ${source} r${pinned} → r${current}`;
  }
}
