import { ArrowLeft } from 'lucide-react';
import { Fragment, useLayoutEffect, useRef, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { IconButton } from '#/dashboard/components/ui/button.tsx';

/** Centers a detail pane's content and limits its line length. */
export const DETAIL_CONTENT_CLASS = 'mx-auto flex w-full max-w-3xl flex-col gap-6 px-4 py-5 xl:p-8';

/** Whether the list and the detail pane are side by side, as they are from the `md` breakpoint. */
export const isSplitLayout = (): boolean => window.innerWidth >= 768;

/** Moves focus from `element` to the enclosing pane, where single-key shortcuts work. */
export function focusClosestPane(element: Element | null): void {
  element?.closest<HTMLElement>('[tabindex]')?.focus({ preventScroll: true });
}

interface DetailPaneProps {
  label: string;
  /** Identifies the open item. A change remounts `children` and scrolls to the top. */
  itemKey: string | number | undefined;
  listUrl: string;
  heading: ReactNode;
  actions?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

export function DetailPane({ label, itemKey, listUrl, ...props }: DetailPaneProps): ReactNode {
  const [, navigate] = useLocation();
  const scrollRef = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (scrollRef.current) scrollRef.current.scrollTop = 0;
  }, [itemKey]);

  return (
    <section aria-label={label} data-column="detail" className="flex min-w-0 flex-1 flex-col">
      <div className="flex h-11 shrink-0 items-center gap-1 border-b pr-2 pl-4 touch:h-14">
        <IconButton
          icon={ArrowLeft}
          label="Back to the list"
          className="-ml-1.5 md:hidden"
          onClick={() => navigate(listUrl)}
        />
        {/* A narrow window hides the list, which contains the page's only other h1. */}
        <h1 className="sr-only md:hidden">{label}</h1>
        <p className="min-w-0 flex-1 truncate text-faint">{props.heading}</p>
        {props.actions}
      </div>
      <div
        ref={scrollRef}
        data-pane="detail"
        tabIndex={0}
        className="relative flex min-h-0 flex-1 flex-col overflow-y-auto pane-focus"
      >
        <Fragment key={itemKey}>{props.children}</Fragment>
      </div>
      {props.footer}
    </section>
  );
}
