import { clsx } from 'clsx';
import { CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { TONE_CLASSES, type Tone } from '#/dashboard/lib/tone.ts';

export const TONE_ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  danger: CircleAlert,
};

interface NoticeProps {
  tone?: Tone;
  icon?: LucideIcon;
  title: ReactNode;
  children?: ReactNode;
  /** Buttons that resolve the reported problem. */
  actions?: ReactNode;
  /** Set this on a notice that appears after an action, so that screen readers announce it. */
  role?: 'alert' | 'status';
  className?: string;
}

export function Notice(props: NoticeProps): ReactNode {
  const { tone = 'neutral', icon: Icon = TONE_ICONS[tone], title, children, actions } = props;
  return (
    <div
      role={props.role}
      className={clsx('flex gap-2.5 rounded-lg px-3 py-2.5', TONE_CLASSES[tone], props.className)}
    >
      <Icon className="mt-0.5" />
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3 gap-y-3">
        <div className="min-w-0 flex-1 basis-52 wrap-anywhere">
          <p className="font-medium">{title}</p>
          {children && <div className="text-soft">{children}</div>}
        </div>
        {actions && <div className="-my-1 flex flex-wrap gap-1.5">{actions}</div>}
      </div>
    </div>
  );
}
