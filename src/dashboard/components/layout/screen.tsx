import { clsx } from 'clsx';
import { Menu } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { IconButton } from '#/dashboard/components/ui/button.tsx';
import { openDrawer, useLayoutStore } from '#/dashboard/stores/layout.ts';

interface ScreenHeaderProps {
  /** Also used in the document title. */
  title: string;
  /** Follows the title, such as a count. */
  detail?: ReactNode;
  actions?: ReactNode;
}

export function ScreenHeader({ title, detail, actions }: ScreenHeaderProps): ReactNode {
  useEffect(() => useLayoutStore.setState({ screenTitle: title }), [title]);
  return (
    <header className="flex h-11 shrink-0 items-center gap-2 border-b px-4 touch:h-14">
      <IconButton
        icon={Menu}
        label="Open navigation"
        className="-ml-1.5 lg:hidden"
        onClick={openDrawer}
      />
      <h1 className="truncate font-semibold">{title}</h1>
      {detail && <div className="min-w-0 flex-1 truncate text-faint tabular-nums">{detail}</div>}
      <div className="ml-auto flex shrink-0 items-center gap-1.5">{actions}</div>
    </header>
  );
}

interface ScreenProps extends ScreenHeaderProps {
  /** `full` leaves layout and scrolling to the content. */
  width?: 'narrow' | 'wide' | 'full';
  children: ReactNode;
}

export function Screen({ width = 'narrow', children, ...header }: ScreenProps): ReactNode {
  const column = 'mx-auto flex w-full flex-col gap-8 px-4 py-6 md:px-8 md:py-8';
  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col">
      <ScreenHeader {...header} />
      {width === 'full' ? (
        <div className="flex min-h-0 flex-1">{children}</div>
      ) : (
        <div className="relative min-h-0 flex-1 overflow-y-auto">
          <div className={clsx(column, width === 'narrow' ? 'max-w-3xl' : 'max-w-6xl')}>
            {children}
          </div>
        </div>
      )}
    </div>
  );
}
