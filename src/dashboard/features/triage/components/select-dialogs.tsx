import { CalendarPlus, Plus, User } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { DAY_MS, MAX_EXPIRY_DAYS } from '#/core/handoffs/expiry.ts';
import { dedupeLabels, isSameLabel } from '#/core/handoffs/labels.ts';
import type { Row } from '#/core/replica/row.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { compileSearchPatterns, matchesAll } from '#/core/utils/search.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { SelectDialog, type SelectOption } from '#/dashboard/components/ui/select-dialog.tsx';
import { parseDurationHours } from '#/dashboard/features/triage/utils/parse-duration.ts';
import { formatLocalTime } from '#/dashboard/lib/format.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import type { ResolveDialog } from '#/dashboard/stores/dialogs.ts';

interface TriageDialogProps {
  rows: Row[];
  onResolve: ResolveDialog<string>;
}

function renderSubject(rows: Row[]): ReactNode {
  const summary = rows.length === 1 && rows[0]?.handoff?.summary;
  return summary ? <RevealedText text={summary} /> : pluralize(rows.length, 'handoff');
}

export function ReassignDialog({ rows, onResolve }: TriageDialogProps): ReactNode {
  const { live, workspace } = useSession();
  // Read once, so that a live update cannot reorder the options just before Enter is pressed.
  const [owners] = useState(() => {
    const { byOwner, byAuthor } = live.replica.counts;
    const ownersByCount = [...byOwner].sort(([, a], [, b]) => b - a).map(([owner]) => owner);
    return dedupeLabels([...ownersByCount, workspace.principal.actor, ...byAuthor.keys()]);
  });

  function getOptions(query: string): SelectOption<string>[] {
    const patterns = compileSearchPatterns(query);
    const isChange = (owner: string): boolean =>
      rows.some(({ handoff }) => !handoff || !isSameLabel(handoff.review_owner, owner));
    const exactMatch = owners.find((owner) => isSameLabel(owner, query));
    const options = owners
      .filter((owner) => isChange(owner) && matchesAll(patterns, owner))
      .sort((a, b) => Number(b === exactMatch) - Number(a === exactMatch))
      .map((owner) => ({ value: owner, label: owner, icon: User }));
    const isNew = query && exactMatch === undefined;
    return isNew
      ? [...options, { value: query, label: query, icon: Plus, note: 'New label' }]
      : options;
  }

  return (
    <SelectDialog
      title="Reassign"
      subject={renderSubject(rows)}
      placeholder="Reassign to…"
      getOptions={getOptions}
      onResolve={onResolve}
    />
  );
}

const PRESET_DAYS = [7, 14, 30, 60, MAX_EXPIRY_DAYS];
const HOUR_MS = DAY_MS / 24;

export function ExtendDialog({ rows, onResolve }: TriageDialogProps): ReactNode {
  const [now] = useState(Date.now);

  function getOptions(query: string): SelectOption<string>[] {
    const extendsAll = (days: number): boolean =>
      rows.every((row) => row.expiresAt <= now + (days - 1) * DAY_MS);
    const optionHours = query
      ? [parseDurationHours(query) ?? 0]
      : PRESET_DAYS.filter(extendsAll).map((days) => days * 24);
    return optionHours
      .filter((hours) => hours >= 1 && hours <= MAX_EXPIRY_DAYS * 24)
      .map((hours) => {
        const expiresAt = now + hours * HOUR_MS;
        const duration = hours % 24 === 0 ? pluralize(hours / 24, 'day') : pluralize(hours, 'hour');
        const shortens = rows.some((row) => row.expiresAt > expiresAt);
        return {
          value: new Date(expiresAt).toISOString(),
          label: `Expire in ${duration}${shortens ? ' (shortens it)' : ''}`,
          note: formatLocalTime(expiresAt),
          icon: CalendarPlus,
        };
      });
  }

  return (
    <SelectDialog
      title="Extend"
      subject={renderSubject(rows)}
      placeholder="From now: 10 days, 2 weeks…"
      emptyMessage={`Type a number of hours, days, weeks or months, up to ${MAX_EXPIRY_DAYS} days.`}
      getOptions={getOptions}
      onResolve={onResolve}
    />
  );
}
