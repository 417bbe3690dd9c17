import type { Handoff, Status } from './handoff.ts';

const HEADINGS = { send_back: 'Sent back by', block: 'Blocked by' };
const NOTE_HEADING = /^(Sent back|Blocked) by [\w.:-]+: /;

type NoteFields = Pick<Handoff, 'status' | 'next_step'>;

/** Returns `next_step` with a reviewer's note in front of it. */
export function prependNote(
  next_step: string,
  kind: keyof typeof HEADINGS,
  actor: string,
  note: string,
): string {
  return `${HEADINGS[kind]} ${actor}: ${note.trim()}\n\n${next_step}`;
}

/** Whether the handoff waits for its contributor because a reviewer sent it back. */
export function isSentBack({ status, next_step }: NoteFields): boolean {
  return status === 'proposed' && next_step.startsWith(`${HEADINGS.send_back} `);
}

/** Whether a note can apply in `status`. Leaving such a status removes the note. */
export function allowsNote(status: Status): boolean {
  return status === 'proposed' || status === 'blocked';
}

/**
 * Returns the notes that were added in `revisions`, which are consecutive and oldest first.
 *
 * A note can have several paragraphs, so the text alone does not show where it ends. The previous
 * revision does: the note is whatever was put in front of that revision's `next_step`.
 */
export function findNotes(revisions: readonly NoteFields[]): string[] {
  const notes: string[] = [];
  for (const [index, { status, next_step }] of revisions.entries()) {
    const previous = revisions[index - 1];
    if (!previous || !allowsNote(status)) continue;
    const suffix = [previous.next_step, removeNotes(previous.next_step, notes)].find((text) =>
      next_step.endsWith(text),
    );
    const prefix = suffix ? next_step.slice(0, -suffix.length) : '';
    // Text without the heading is the contributor's own, and may qualify what follows it.
    if (NOTE_HEADING.test(prefix) && prefix.endsWith('\n')) notes.push(prefix.trim());
  }
  return notes;
}

/** Removes each of `notes` from `next_step`, where it fills whole lines and has not been reworded. */
export function removeNotes(next_step: string, notes: readonly string[]): string {
  return notes.reduceRight((text, note) => {
    const pattern = new RegExp(`^${RegExp.escape(note)}(\\s*\\n|[ \\t]*$)`, 'm');
    return text.replace(pattern, '');
  }, next_step);
}
