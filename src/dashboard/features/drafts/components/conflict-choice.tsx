import { useId, type ReactNode } from 'react';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import type { Sides } from '#/core/records/merge.ts';
import { TextDiff } from '#/dashboard/components/diff/text-diff.tsx';
import { Prose } from '#/dashboard/components/text/prose.tsx';
import { ScrollBox } from '#/dashboard/components/ui/scroll-box.tsx';

export type MergeSide = 'theirs' | 'mine' | 'both';

export interface MergeField {
  name: string;
  label: string;
  kind: 'field' | 'text';
  texts: Sides<string> & { both?: string };
}

interface ConflictChoiceProps {
  field: MergeField;
  selectedSide: MergeSide | undefined;
  onSelect: (side: MergeSide) => void;
}

const SIDES = [
  ['theirs', 'Theirs'],
  ['mine', 'Mine'],
  ['both', 'Both changes'],
] as const;

/** One field that two people changed: what it was, and each side's change to choose from. */
export function ConflictChoice({ field, selectedSide, onSelect }: ConflictChoiceProps): ReactNode {
  const { label, kind, texts } = field;
  const radioName = useId();
  return (
    <fieldset className="grid min-w-0 gap-2 [--scroll-box-height:14rem] sm:grid-cols-2">
      <legend className="mb-1.5 font-medium">{label}</legend>
      <div className="col-span-full min-w-0 rounded-lg border bg-sunken text-soft">
        <p className="px-3 py-2 text-xs font-medium">Base</p>
        <ScrollBox label={`${label}: base`} className="px-3 pb-2">
          <Prose text={texts.base} asWritten />
        </ScrollBox>
      </div>
      {SIDES.map(([side, title]) => {
        const text = texts[side];
        if (text === undefined) return null;
        return (
          <div
            key={side}
            className="min-w-0 overflow-hidden rounded-lg border border-line-strong has-checked:border-accent sm:nth-of-type-4:col-span-full"
          >
            <label className="flex cursor-pointer items-center gap-2 border-b px-3 py-2 text-xs font-medium">
              <input
                type="radio"
                name={radioName}
                checked={selectedSide === side}
                onChange={() => onSelect(side)}
              />
              {title}
            </label>
            <ScrollBox label={`${label}: ${side}`} className="rounded-none!">
              <TextDiff before={texts.base} after={maskCredentials(text)} kind={kind} />
            </ScrollBox>
          </div>
        );
      })}
    </fieldset>
  );
}
