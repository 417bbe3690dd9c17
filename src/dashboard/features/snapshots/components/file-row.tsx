import { clsx } from 'clsx';
import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Badge } from '#/dashboard/components/ui/badge.tsx';
import type { Tone } from '#/dashboard/lib/tone.ts';

const STATUS_BADGES = {
  added: { label: 'Added', tone: 'good' },
  modified: { label: 'Modified', tone: 'neutral' },
  renamed: { label: 'Renamed', tone: 'accent' },
  deleted: { label: 'Deleted', tone: 'danger' },
  unlisted: { label: 'No longer listed', tone: 'warn' },
} satisfies Record<string, { label: string; tone: Tone }>;

export type FileStatus = keyof typeof STATUS_BADGES;

interface FileRowProps {
  path: string;
  oldPath?: string;
  status?: FileStatus;
  /** Why the content is not stored. */
  omittedReason?: string;
  aside?: ReactNode;
  isInitiallyOpen: boolean;
  /** Mounted only while the row is open. */
  children: ReactNode;
}

export function FileRow(props: FileRowProps): ReactNode {
  const { path, oldPath, status, omittedReason, aside, children } = props;
  const [isOpen, setOpen] = useState(props.isInitiallyOpen);
  const badge = status && STATUS_BADGES[status];
  return (
    <li className="not-first:border-t">
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className={clsx(
          'flex w-full cursor-pointer items-start gap-2 py-1.5 pr-3 pl-2 text-left -outline-offset-2 hover:bg-hover touch:py-2.5',
          isOpen && 'border-b bg-sunken',
        )}
      >
        <ChevronRight className={clsx('mt-0.75 size-3.5 text-faint', isOpen && 'rotate-90')} />
        <span className="min-w-0 flex-1 text-xs/5 wrap-anywhere">
          <span className="font-mono">
            <RevealedText text={path} />
          </span>{' '}
          {oldPath !== undefined && (
            <span className="block text-faint">
              from{' '}
              <span className="font-mono">
                <RevealedText text={oldPath} />
              </span>{' '}
            </span>
          )}
          {omittedReason !== undefined && (
            <span className="block text-warn">
              Not stored: <RevealedText text={omittedReason} />{' '}
            </span>
          )}
        </span>
        <span className="flex min-h-5 shrink-0 items-center gap-x-2 max-sm:flex-col-reverse max-sm:items-end">
          {aside}{' '}
          {badge && (
            <Badge tone={badge.tone} className="min-w-16 justify-center">
              {badge.label}
            </Badge>
          )}
        </span>
      </button>
      {isOpen && children}
    </li>
  );
}
