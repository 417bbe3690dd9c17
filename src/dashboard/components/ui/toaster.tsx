import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { useEffect, useLayoutEffect, useState, type ReactNode } from 'react';
import { TONE_CLASSES } from '#/dashboard/lib/tone.ts';
import { clearToasts, dismissToast, useToastStore, type Toast } from '#/dashboard/stores/toast.ts';
import { Button, IconButton } from './button.tsx';
import { TONE_ICONS } from './notice.tsx';

const TOAST_DURATION_MS = 7000;

export function Toaster(): ReactNode {
  const toasts = useToastStore((state) => state.toasts);
  // Toasts can contain record content, so they are cleared when a session starts or ends.
  useLayoutEffect(() => {
    clearToasts();
    return clearToasts;
  }, []);
  return (
    <section
      aria-label="Notifications"
      aria-live="polite"
      className="pointer-events-none fixed bottom-16 left-3 z-30 flex w-[calc(100%-1.5rem)] max-w-122 flex-col gap-2 md:w-[max(19.5rem,34vw-1.5rem)] lg:left-59"
    >
      {toasts.map((toast) => (
        <ToastCard key={toast.id} toast={toast} />
      ))}
    </section>
  );
}

function ToastCard({ toast }: { toast: Toast }): ReactNode {
  const { id, title, subject, description, tone = 'neutral', action } = toast;
  const [isPaused, setPaused] = useState(false);
  const isPersistent = isPaused || tone === 'warn' || tone === 'danger';
  useEffect(() => {
    if (isPersistent) return;
    const timer = setTimeout(() => dismissToast(toast.id), TOAST_DURATION_MS);
    return () => clearTimeout(timer);
  }, [toast, isPersistent]);

  const Icon = TONE_ICONS[tone];
  return (
    <div
      onPointerEnter={() => setPaused(true)}
      onPointerLeave={() => setPaused(false)}
      onFocus={() => setPaused(true)}
      onBlur={() => setPaused(false)}
      className="pointer-events-auto flex animate-appear items-start gap-2 rounded-lg border border-line-strong bg-raised p-2 pl-3 shadow-overlay"
    >
      <Icon className={clsx('mt-1.5 rounded-full', TONE_CLASSES[tone])} />
      <div className="min-w-0 flex-1 py-1 wrap-anywhere">
        <p className={clsx('font-medium', subject ? 'truncate' : 'line-clamp-3')}>
          {subject ? `${title}: ${subject}` : title}
        </p>
        {description && <p className="line-clamp-5 text-xs text-soft">{description}</p>}
      </div>
      {action && (
        <Button
          shortcut={action.shortcut}
          onClick={() => {
            dismissToast(id);
            action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      <IconButton icon={X} label="Dismiss" onClick={() => dismissToast(id)} />
    </div>
  );
}
