import { clsx } from 'clsx';
import { useId, useState, type ReactNode } from 'react';
import { BUDGET } from '#/core/context/request.ts';
import { formatCount, pluralize } from '#/core/utils/format-count.ts';
import { focusClosestPane } from '#/dashboard/components/layout/panes.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { FieldError, Input } from '#/dashboard/components/ui/field.tsx';
import { Section } from '#/dashboard/components/ui/section.tsx';
import { BUDGET_RULE, parseBudget } from '#/dashboard/features/context/utils/context-params.ts';
import type { Preview } from '#/dashboard/features/context/utils/preview.ts';
import { BudgetBar, BudgetLegend } from './budget-bar.tsx';

const KIB = 1024;

interface BudgetControlProps {
  budget: number;
  preview: Preview;
  /** Called on each drag step and keystroke. `undefined` restores the committed budget. */
  onChange: (budget: number | undefined) => void;
  onCommit: (budget: number) => void;
}

export function BudgetControl({
  budget,
  preview,
  onChange,
  onCommit,
}: BudgetControlProps): ReactNode {
  const errorId = useId();
  const [inputText, setInputText] = useState<string>();
  const isInvalid = inputText !== undefined && parseBudget(inputText) === undefined;
  const budgetForAll = 'budgetForAll' in preview ? preview.budgetForAll : undefined;
  // The scale does not depend on `budget`, because it would then change during a drag.
  const paddedBudget = Math.ceil(((budgetForAll ?? 0) * 1.25) / KIB) * KIB;
  const scale = Math.min(BUDGET.max, Math.max(BUDGET.default, paddedBudget));
  const toPercent = (bytes: number): string => `${Math.min(100, (100 * bytes) / scale)}%`;
  const commitBudget = (): void => onCommit(budget);

  const fitAllButton = (
    <Button
      disabledReason={getFitAllDisabledReason(budgetForAll)}
      title="Set the smallest budget that fits all"
      onClick={() => budgetForAll && onCommit(budgetForAll)}
    >
      Fit all
    </Button>
  );
  const budgetInput = (
    <div className="flex items-center gap-2 text-xs text-faint">
      <Input
        aria-label="Budget in bytes"
        aria-invalid={isInvalid}
        aria-describedby={isInvalid ? errorId : undefined}
        inputMode="numeric"
        className="h-7! w-24! text-right text-sm! text-ink tabular-nums touch:h-11!"
        value={inputText ?? formatCount(budget)}
        onChange={({ target: { value } }) => {
          setInputText(value);
          onChange(parseBudget(value));
        }}
        onKeyDown={({ key, currentTarget }) => {
          if (key === 'Escape' || (key === 'Enter' && !isInvalid)) focusClosestPane(currentTarget);
        }}
        onBlur={() => {
          setInputText(undefined);
          commitBudget();
        }}
      />
      bytes
      {fitAllButton}
    </div>
  );

  return (
    <Section title="Budget" aside={budgetInput}>
      {isInvalid && <FieldError id={errorId}>Use {BUDGET_RULE}.</FieldError>}
      <div className="relative my-1.5">
        <BudgetBar preview={preview} scale={scale} />
        <input
          type="range"
          aria-label="Budget"
          aria-valuetext={pluralize(budget, 'byte')}
          min={BUDGET.min}
          max={scale}
          step={scale / 128}
          value={budget}
          onChange={({ target }) => onChange(Math.round(target.valueAsNumber))}
          onPointerUp={commitBudget}
          onKeyUp={commitBudget}
          onBlur={commitBudget}
          // The input extends half a thumb past each end, which aligns the thumb's centre with the
          // bar.
          style={{
            left: toPercent(BUDGET.min),
            width: `calc(100% - ${toPercent(BUDGET.min)} + 16px)`,
          }}
          className="peer absolute -top-2 -ml-2 h-11 cursor-ew-resize opacity-0"
        />
        <span
          style={{ left: toPercent(budget) }}
          className={clsx(
            'pointer-events-none absolute -inset-y-1.5 -ml-0.75 w-1.5 rounded-full bg-ink ring-2 ring-surface',
            'outline-offset-2 outline-accent-ink peer-focus-visible:outline-2 forced-colors:border',
          )}
        />
      </div>
      <BudgetLegend preview={preview} />
    </Section>
  );
}

function getFitAllDisabledReason(budgetForAll: number | undefined): string | undefined {
  if (budgetForAll === undefined)
    return 'The size is known once every handoff has passed its checks.';
  if (budgetForAll <= BUDGET.max) return undefined;
  return `All of them take ${formatCount(budgetForAll)} bytes, and the largest budget is ${formatCount(BUDGET.max)}.`;
}
