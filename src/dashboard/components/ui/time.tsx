import { useState, type ReactNode } from 'react';
import { create } from 'zustand';
import { formatDistance, formatLocalTime } from '#/dashboard/lib/format.ts';

const useMinuteTick = create(() => 0);
setInterval(() => useMinuteTick.setState((tick) => tick + 1), 60_000);

interface TimeProps {
  /** Undefined if the service stores no timestamps, in which case nothing is rendered. */
  at: string | undefined;
  isShort?: boolean;
  className?: string;
}

/** Renders a relative time, with the absolute local time as its tooltip. */
export function Time({ at, isShort, className }: TimeProps): ReactNode {
  useMinuteTick();
  // Formatting a local time is slow, so the tooltip is computed on the first hover.
  const [wasHovered, setHovered] = useState(false);
  const instant = Date.parse(at ?? '');
  if (Number.isNaN(instant)) return null;
  return (
    <time
      dateTime={at}
      className={className}
      title={wasHovered ? formatLocalTime(instant) : undefined}
      onPointerEnter={() => setHovered(true)}
    >
      {formatDistance(instant, Date.now(), { isShort })}
    </time>
  );
}
