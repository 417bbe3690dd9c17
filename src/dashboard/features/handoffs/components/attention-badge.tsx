import {
  Clock,
  ClockAlert,
  FileDiff,
  FilePen,
  FileWarning,
  FileX,
  KeyRound,
  UserX,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { getRowStalePins, type AttentionFlag } from '#/core/replica/attention.ts';
import type { Replica } from '#/core/replica/replica.ts';
import type { Row } from '#/core/replica/row.ts';
import { Badge } from '#/dashboard/components/ui/badge.tsx';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import type { Tone } from '#/dashboard/lib/tone.ts';

export const ATTENTION_STYLES: Record<
  AttentionFlag,
  { label: string; icon: LucideIcon; tone: Tone }
> = {
  malformed: { label: 'Malformed', icon: FileWarning, tone: 'danger' },
  credential: { label: 'Holds a credential', icon: KeyRound, tone: 'danger' },
  attribution_mismatch: { label: 'Attribution mismatch', icon: UserX, tone: 'danger' },
  evidence_changed: { label: 'Evidence changed', icon: FileDiff, tone: 'warn' },
  evidence_missing: { label: 'Evidence missing', icon: FileX, tone: 'danger' },
  expired: { label: 'Expired', icon: ClockAlert, tone: 'warn' },
  corrected: { label: 'Has a correction', icon: FilePen, tone: 'accent' },
  expiring: { label: 'Expiring soon', icon: Clock, tone: 'neutral' },
};

/** Shows a row's most urgent flag with its label, and the others as icons with tooltips. */
export function AttentionBadges({ row }: { row: Row }): ReactNode {
  const changedPins = useReplica((replica) => describeChangedPins(row, replica));
  return row.attention.map((flag, index) => {
    const { icon, tone, label: name } = ATTENTION_STYLES[flag];
    const label = flag === 'evidence_changed' ? name + changedPins : name;
    return (
      <Badge
        key={flag}
        tone={tone}
        icon={icon}
        title={label}
        className={index > 0 ? 'relative px-1!' : undefined}
      >
        <span className={index > 0 ? 'sr-only' : undefined}>{label}</span>
      </Badge>
    );
  });
}

function describeChangedPins(row: Row, replica: Replica): string {
  if (!row.attention.includes('evidence_changed')) return '';
  const [pin, ...others] = getRowStalePins(row, replica).filter(({ current }) => current);
  if (!pin) return '';
  return others.length > 0 ? `: ${others.length + 1} pins` : `: r${pin.pinned} → r${pin.current}`;
}
