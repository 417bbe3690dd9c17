import { FileText, Pin as PinIcon, SearchX } from 'lucide-react';
import {
  memo,
  useDeferredValue,
  useId,
  useMemo,
  useState,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import type { Pin } from '#/core/api/record.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { RevealedLine, RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { EmptyState } from '#/dashboard/components/ui/empty-state.tsx';
import { SearchBox } from '#/dashboard/components/ui/search-box.tsx';
import { Loading } from '#/dashboard/components/ui/spinner.tsx';
import { VirtualList } from '#/dashboard/components/ui/virtual-list.tsx';
import { useKeySearch } from '#/dashboard/features/handoff-editor/hooks/use-key-search.ts';
import { RowIcon } from '#/dashboard/features/handoffs/components/handoff-line.tsx';
import { PathSearchStatus } from '#/dashboard/features/snapshots/components/path-search-status.tsx';
import { usePathSearch } from '#/dashboard/features/snapshots/hooks/use-path-search.ts';
import { getListKey } from '#/dashboard/lib/keyboard.ts';
import { useRecordHead, useReplica, useRow } from '#/dashboard/lib/replica/use-replica.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { RecordPreview } from './record-preview.tsx';

interface RecordSearchProps {
  ownKey?: string;
  pinned: readonly Pin[];
  onPin: (pin: Pin) => void;
  onCreate: () => void;
}

const getKey = ({ key }: { key: string }): string => key;

export function RecordSearch({ ownKey, pinned, onPin, onCreate }: RecordSearchProps): ReactNode {
  const listId = useId();
  const [query, setQuery] = useState('');
  const keyMatches = useKeySearch(query);
  const pathSearch = usePathSearch(query);
  const results = useMemo<{ key: string; path?: string }[]>(
    () => [...keyMatches, ...pathSearch.matches],
    [keyMatches, pathSearch.matches],
  );
  const { live } = useSession();
  const isComplete = useReplica((replica) => replica.isComplete);
  // Opening a modal recalculates styles for the whole page, so the first render has only the search
  // box and defers the results.
  const isAfterFirstPaint = useDeferredValue(true, false);

  // The state includes the revision, so that a concurrent write cannot change what gets pinned.
  const [selected, setSelected] = useState<Pin>();
  const selectRecord = (key: string | undefined): void => {
    const head = key === undefined ? undefined : live.replica.revisions.get(key);
    if (head) setSelected({ key: head.key, revision: head.revision });
  };
  const firstResult = useRecordHead(results[0]?.key ?? '');
  if (!selected && firstResult)
    setSelected({ key: firstResult.key, revision: firstResult.revision });

  const currentRevision = useRecordHead(selected?.key ?? '')?.revision;
  const disabledReason =
    selected?.key === ownKey
      ? 'A handoff cannot be its own evidence.'
      : selected?.revision !== currentRevision
        ? `Only the current revision, r${currentRevision}, can be pinned: agents get no handoff whose evidence has moved on.`
        : undefined;
  const pinSelected = (): void => void (selected && !disabledReason && onPin(selected));

  function onKeyDown(event: KeyboardEvent): void {
    const step = getListKey(event);
    if (!step) return;
    event.preventDefault();
    if (step === 'choose') pinSelected();
    else selectRecord(results[results.findIndex(({ key }) => key === selected?.key) + step]?.key);
  }

  const activeId = selected && `${listId}-${selected.key}`;
  return (
    <div className="grid gap-3 sm:h-[max(56dvh,18rem)] sm:grid-cols-[4fr_5fr]">
      <div className="flex min-h-0 min-w-0 flex-col gap-2 max-sm:h-56">
        <SearchBox
          data-autofocus
          label="Search records by key or path"
          aria-controls={listId}
          aria-activedescendant={activeId}
          className="shrink-0"
          value={query}
          onChange={(event) => {
            setQuery(event.target.value);
            setSelected(undefined);
          }}
          onKeyDown={onKeyDown}
        />
        <VirtualList
          id={listId}
          role="listbox"
          tabIndex={0}
          aria-label="Records"
          aria-activedescendant={activeId}
          hidden={results.length === 0}
          className="flex-1 rounded-md"
          items={isAfterFirstPaint ? results : []}
          getKey={getKey}
          rowHeightRem={2.5}
          resetKey={query}
          scrollToKey={selected?.key}
          onKeyDown={onKeyDown}
        >
          {({ key, path }, { index, style }) => (
            <div
              id={`${listId}-${key}`}
              role="option"
              aria-selected={key === selected?.key}
              aria-posinset={index + 1}
              aria-setsize={results.length}
              style={style}
              onClick={() => key !== selected?.key && selectRecord(key)}
              onDoubleClick={pinSelected}
              className="flex cursor-pointer items-center gap-2 rounded-md px-2 select-none hover:bg-hover aria-selected:bg-pressed"
            >
              <RecordLine
                recordKey={key}
                matchedPath={path}
                isPinned={pinned.some((pin) => pin.key === key)}
              />
            </div>
          )}
        </VirtualList>
        <p role="status" className="mt-auto px-2 text-xs text-faint">
          {pluralize(results.length, 'record')}
          {isComplete ? <PathSearchStatus search={pathSearch} /> : ' so far'}
        </p>
      </div>
      <div className="flex min-h-0 min-w-0 flex-col rounded-lg border max-sm:h-80">
        {selected ? (
          isAfterFirstPaint && (
            <RecordPreview
              key={selected.key}
              pin={selected}
              disabledReason={disabledReason}
              onSelect={setSelected}
              onPin={pinSelected}
            />
          )
        ) : isComplete && !pathSearch.isLoading ? (
          <EmptyState
            icon={SearchX}
            title={query ? 'No key or path matches' : 'There are no records yet'}
            actions={<Button onClick={onCreate}>Add a source</Button>}
          />
        ) : (
          <Loading />
        )}
      </div>
    </div>
  );
}

/** The longest key that fits on two lines of the narrowest list. */
const MAX_WRAPPED_KEY_LENGTH = 56;

/** Splits `name` over two lines and truncates the middle, because keys differ at their ends. */
function LongKey({ name }: { name: string }): ReactNode {
  const middle = Math.ceil(name.length / 2);
  return (
    <>
      <span className="block truncate">{name.slice(0, middle)}</span>
      <span dir="rtl" className="block truncate text-left">
        <bdi dir="ltr">{name.slice(middle)}</bdi>
      </span>
    </>
  );
}

const RecordLine = memo(function RecordLine({
  recordKey,
  matchedPath,
  isPinned,
}: {
  recordKey: string;
  /** The path in a snapshot that matched the search. */
  matchedPath?: string;
  isPinned: boolean;
}): ReactNode {
  const row = useRow(recordKey);
  const name = maskCredentials(recordKey);
  return (
    <>
      {row ? <RowIcon row={row} /> : <FileText className="text-faint" />}
      <span className="min-w-0 flex-1 font-mono text-xs/4 break-all" title={name}>
        {matchedPath !== undefined ? (
          <>
            <RevealedLine text={name} />{' '}
            {/* `rtl` truncates the directories and keeps the file name. */}
            <span dir="rtl" className="block truncate text-left text-faint">
              <RevealedText text={matchedPath} />
            </span>
          </>
        ) : name.length <= MAX_WRAPPED_KEY_LENGTH ? (
          name
        ) : (
          <LongKey name={name} />
        )}
      </span>
      {isPinned && <PinIcon role="img" aria-label="Pinned" className="size-3! text-accent-ink" />}
      <span className="text-xs text-faint tabular-nums">r{useRecordHead(recordKey)?.revision}</span>
    </>
  );
});
