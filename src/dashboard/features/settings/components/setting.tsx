import type { ReactNode } from 'react';

export function SettingGroup({ children }: { children: ReactNode }): ReactNode {
  return <ul className="divide-y rounded-lg border">{children}</ul>;
}

interface SettingProps {
  title: ReactNode;
  description?: ReactNode;
  /** Rendered beside the title, or below it on narrow screens. */
  control?: ReactNode;
  children?: ReactNode;
}

export function Setting({ title, description, control, children }: SettingProps): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-6 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-40 wrap-anywhere max-sm:not-has-[+input]:basis-full">
        <div className="font-medium">{title}</div>
        {description && <div className="text-xs text-faint">{description}</div>}
      </div>
      {control}
      {children && <div className="w-full">{children}</div>}
    </li>
  );
}
