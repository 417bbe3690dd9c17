import {
  Ban,
  Braces,
  CalendarPlus,
  CircleDot,
  CircleX,
  FileDiff,
  FilePen,
  Pencil,
  Pin,
  Play,
  Undo2,
  UserRoundPen,
  type LucideIcon,
} from 'lucide-react';
import { isClosed, type Status } from '#/core/handoffs/handoff.ts';
import type { Row } from '#/core/replica/row.ts';
import { STATUS_LABELS } from '#/dashboard/features/handoffs/components/status.tsx';

interface TriageCommand {
  label: string;
  key: string;
  icon: LucideIcon;
  isReadOnly?: boolean;
  isSingleRow?: boolean;
  /** Whether the command finishes the review of a handoff, so that the cursor moves to the next. */
  advancesCursor?: boolean;
  /** Each returns a reason if the command does not apply to a row. The first reason is shown. */
  guards: ((row: Row) => string | false)[];
}

const rejectMalformed = ({ handoff }: Row): string | false =>
  !handoff && 'It is malformed. Edit it to repair it.';

const rejectStatus =
  (status: Status) =>
  ({ handoff }: Row) =>
    handoff?.status === status && `It is already ${STATUS_LABELS[status].toLowerCase()}.`;

const rejectClosed = ({ handoff }: Row): string | false => isClosed(handoff) && 'It is closed.';

const rejectUnchanged = ({ attention }: Row): string | false =>
  !attention.includes('evidence_changed') && 'None of its evidence has changed.';

const rejectStale = ({ attention }: Row): string | false =>
  (attention.includes('evidence_changed') && 'Its evidence has changed. Re-pin it first.') ||
  (attention.includes('evidence_missing') && 'Some of its evidence is missing. Edit it first.') ||
  (attention.includes('expired') && 'It has expired. Extend it first.');

const COMMANDS = {
  continue: {
    label: 'Continue',
    key: 'c',
    icon: Play,
    advancesCursor: true,
    guards: [rejectMalformed, rejectStatus('in_progress')],
  },
  send_back: {
    label: 'Send back',
    key: 's',
    icon: Undo2,
    advancesCursor: true,
    guards: [rejectMalformed],
  },
  block: {
    label: 'Block',
    key: 'b',
    icon: Ban,
    advancesCursor: true,
    guards: [rejectMalformed, rejectStatus('blocked')],
  },
  close: {
    label: 'Close',
    key: 'w',
    icon: CircleX,
    advancesCursor: true,
    guards: [rejectMalformed, rejectStatus('closed')],
  },
  mark_ready: {
    label: 'Mark ready',
    key: 'r',
    icon: CircleDot,
    advancesCursor: true,
    guards: [rejectMalformed, rejectStatus('ready_for_review'), rejectStale],
  },
  diff: {
    label: 'See what changed',
    key: 'd',
    icon: FileDiff,
    isReadOnly: true,
    isSingleRow: true,
    guards: [rejectMalformed, rejectClosed, rejectUnchanged],
  },
  repin: {
    label: 'Re-pin',
    key: 'p',
    icon: Pin,
    guards: [rejectMalformed, rejectClosed, rejectUnchanged],
  },
  reassign: {
    label: 'Reassign',
    key: 'a',
    icon: UserRoundPen,
    advancesCursor: true,
    guards: [rejectMalformed],
  },
  extend: { label: 'Extend', key: 't', icon: CalendarPlus, guards: [rejectMalformed] },
  edit: { label: 'Edit', key: 'e', icon: Pencil, isSingleRow: true, guards: [] },
  correct: {
    label: 'File correction',
    key: 'f',
    icon: FilePen,
    isSingleRow: true,
    guards: [rejectMalformed],
  },
  add_to_context: { label: 'Add to context', key: 'i', icon: Braces, isReadOnly: true, guards: [] },
} satisfies Record<string, TriageCommand>;

export type CommandName = keyof typeof COMMANDS;

/** The commands on handoffs. Buttons, shortcuts, the palette and the help all derive from these. */
export const TRIAGE_COMMANDS: Record<CommandName, TriageCommand> = COMMANDS;

const REOPENING_COMMANDS: CommandName[] = ['continue', 'mark_ready', 'send_back', 'block'];

function getRowDisabledReason(name: CommandName, row: Row): string | undefined {
  return TRIAGE_COMMANDS[name].guards.map((guard) => guard(row)).find(Boolean) || undefined;
}

/**
 * Returns a function that gives the reason why `name` skips a row of `rows`. "Select all" also
 * selects closed and blocked handoffs, which a bulk action must not reopen as a side effect.
 */
export function createSkipCheck(
  name: CommandName,
  rows: readonly Row[],
): (row: Row) => string | undefined {
  const isBulkReopen = rows.length > 1 && REOPENING_COMMANDS.includes(name);
  const isBlocked = ({ handoff }: Row): boolean => handoff?.status === 'blocked';
  const areAllBlocked = rows.every(isBlocked);
  return (row) => {
    const reason = getRowDisabledReason(name, row);
    if (reason || !isBulkReopen) return reason;
    if (isClosed(row.handoff)) return 'It is closed. Reopen it on its own.';
    return isBlocked(row) && !areAllBlocked ? 'It is blocked. Unblock it separately.' : undefined;
  };
}

/** Returns why `name` is disabled. A bulk command is enabled if it applies to any of `rows`. */
export function getDisabledReason(
  name: CommandName,
  rows: readonly Row[],
  readOnlyReason?: string,
): string | undefined {
  const { isReadOnly, isSingleRow } = TRIAGE_COMMANDS[name];
  const [first] = rows;
  if (readOnlyReason && !isReadOnly) return readOnlyReason;
  if (!first) return 'Choose a handoff first.';
  if (rows.length === 1) return getRowDisabledReason(name, first);
  if (isSingleRow) return 'This works on one handoff at a time.';
  return rows.every(createSkipCheck(name, rows))
    ? 'It applies to none of the selected handoffs.'
    : undefined;
}
