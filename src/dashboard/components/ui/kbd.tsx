import { clsx } from 'clsx';
import type { ReactNode } from 'react';

const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);

const KEY_LABELS: Record<string, string> = {
  Mod: isApple ? '⌘' : 'Ctrl',
  Enter: '↵',
  Escape: 'Esc',
  Shift: '⇧',
  ArrowDown: '↓',
  ArrowUp: '↑',
};

/** Renders `c`, `Mod+k` or `g i`. Set `isDecorative` in a control that has `aria-keyshortcuts`. */
export function Kbd({ keys, isDecorative }: { keys: string; isDecorative?: boolean }): ReactNode {
  return (
    <span
      aria-hidden={isDecorative}
      className={clsx('inline-flex shrink-0 gap-0.5', isDecorative && 'max-md:hidden')}
    >
      {keys.split(/[+ ]/).map((key, index) => {
        const name = KEY_LABELS[key] ?? key.toUpperCase();
        // CSS-generated content keeps a decorative hint out of its control's label.
        return (
          <kbd
            key={index}
            data-hint={isDecorative ? name : undefined}
            className="inline-flex h-4.5 min-w-4.5 items-center justify-center rounded border border-current/20 px-1 font-sans text-2xs font-normal before:content-[attr(data-hint)]"
          >
            {!isDecorative && name}
          </kbd>
        );
      })}
    </span>
  );
}
