import { clsx } from 'clsx';
import { Search } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Kbd } from './kbd.tsx';

interface SearchBoxProps extends ComponentProps<'input'> {
  label: string;
  shortcut?: string;
}

export function SearchBox({ label, shortcut, className, ...props }: SearchBoxProps): ReactNode {
  return (
    <div
      className={clsx(
        'flex h-8 items-center gap-2 rounded-md border bg-sunken px-2 text-faint -outline-offset-1 outline-accent-ink focus-within:outline-2 touch:h-10',
        className,
      )}
    >
      <Search className="size-3.5" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        autoComplete="off"
        spellCheck={false}
        dir="auto"
        {...props}
        className="h-full min-w-0 flex-1 text-ink outline-none"
      />
      {shortcut && <Kbd keys={shortcut} isDecorative />}
    </div>
  );
}
