import { Suspense, useState, type ReactNode } from 'react';
import { onEnter } from '#/dashboard/lib/keyboard.ts';
import { lazyWithPreload } from '#/dashboard/lib/lazy-with-preload.tsx';
import type { ResolveDialog } from '#/dashboard/stores/dialogs.ts';
import { getPanelClass, Modal } from './dialog.tsx';
import type { SelectOption } from './option-list.tsx';

export type { SelectOption };

const OptionList = lazyWithPreload(async () => (await import('./option-list.tsx')).OptionList);

const MAX_OPTIONS = 50;

interface SelectDialogProps<Value> {
  title: string;
  /** Describes what the selected option applies to. */
  subject?: ReactNode;
  placeholder: string;
  /** Shown when `getOptions` returns an empty array. */
  emptyMessage?: string;
  getOptions: (query: string) => SelectOption<Value>[];
  onResolve: ResolveDialog<Value>;
}

/**
 * A modal, searchable list of options. Base UI is loaded lazily to keep it out of the entry chunk,
 * and until it arrives, a plain input receives the keys typed straight after the shortcut.
 */
export function SelectDialog<Value>({
  title,
  subject,
  placeholder,
  emptyMessage = 'Nothing matches.',
  getOptions,
  onResolve,
}: SelectDialogProps<Value>): ReactNode {
  const [query, setQuery] = useState('');
  const options = getOptions(query.trim()).slice(0, MAX_OPTIONS);
  const selectOption = (index: number): void => options[index] && onResolve(options[index].value);
  const inputProps = {
    autoFocus: true,
    'data-autofocus': true,
    'aria-label': title,
    placeholder,
    className: 'h-12 shrink-0 border-b px-4 text-lg outline-none',
  };
  const fallback = (
    <input
      {...inputProps}
      value={query}
      onChange={(event) => setQuery(event.target.value)}
      // No options are visible yet, so Enter selects only the first match of a typed query.
      onKeyDown={onEnter(() => query.trim() && selectOption(0))}
    />
  );

  return (
    <Modal aria-label={title} onClose={() => onResolve()} className={getPanelClass('md')}>
      {subject && <p className="shrink-0 truncate px-4 pt-3 text-xs text-faint">{subject}</p>}
      <Suspense fallback={fallback}>
        <OptionList
          inputProps={inputProps}
          query={query}
          onQueryChange={setQuery}
          options={options}
          onSelect={selectOption}
        />
      </Suspense>
      {options.length === 0 && (
        <p role="status" className="p-6 text-center text-faint">
          {emptyMessage}
        </p>
      )}
    </Modal>
  );
}
