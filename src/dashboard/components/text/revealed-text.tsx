import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { findHiddenRuns } from '#/core/utils/hidden-characters.ts';
import { findHomoglyphs } from './homoglyphs.ts';

/** Further runs are labelled in plain text, which bounds the number of DOM elements. */
const MAX_MARKS = 40;

/** Inline plain text with credentials masked, and invisible or reordering characters shown. */
export function RevealedText({ text }: { text: string }): ReactNode {
  return <bdi>{revealHiddenCharacters(maskCredentials(text))}</bdi>;
}

/** A single-line `RevealedText`, truncated on the left for right-to-left text. */
export function RevealedLine({ text, className }: { text: string; className?: string }): ReactNode {
  return (
    <bdi className={clsx('block truncate text-left', className)}>
      {revealHiddenCharacters(maskCredentials(text))}
    </bdi>
  );
}

/** Marks hidden characters without masking credentials, for a substring of already masked text. */
export function revealHiddenCharacters(text: string): ReactNode {
  const marked: ReactNode[] = [];
  let rest = '';
  let position = 0;
  const runs = [...findHiddenRuns(text), ...findHomoglyphs(text)].sort((a, b) => a.start - b.start);
  for (const { start, end, label } of runs) {
    const before = text.slice(position, start);
    position = end;
    if (marked.length >= 2 * MAX_MARKS) rest += `${before}⟨${label}⟩`;
    else marked.push(before, <HiddenMark key={start} label={label} />);
  }
  return position === 0 ? text : [...marked, rest + text.slice(position)];
}

function HiddenMark({ label }: { label: string }): ReactNode {
  return (
    <mark
      dir="ltr"
      title="Invisible or look-alike characters, which an agent would read"
      className="rounded-sm bg-warn-wash px-0.5 font-mono text-xs font-normal text-warn ring-1 ring-warn/40 ring-inset"
    >
      ⟨{label}⟩
    </mark>
  );
}
