import { Pin as PinIcon } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import type { Pin } from '#/core/api/record.ts';
import { getReadOnlyReason } from '#/core/api/workspace.ts';
import type { Row } from '#/core/replica/row.ts';
import { formatCount, pluralize } from '#/core/utils/format-count.ts';
import { focusClosestPane } from '#/dashboard/components/layout/panes.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Section } from '#/dashboard/components/ui/section.tsx';
import { Select } from '#/dashboard/components/ui/select.tsx';
import { HandoffLine } from '#/dashboard/features/handoffs/components/handoff-line.tsx';
import { useTriageMutation } from '#/dashboard/features/outbox/hooks/use-triage-mutation.tsx';
import { RevisionDiff } from '#/dashboard/features/records/components/revision-diff.tsx';
import { useActions } from '#/dashboard/lib/actions.ts';
import type { Citation } from '#/dashboard/lib/replica/use-citations.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';
import { usePaginatedRows } from './referrer-list.tsx';

/** Shows the diff since a revision that open handoffs still pin, and offers to re-pin them. */
export function StaleCitations({
  head,
  citations,
}: {
  head: Pin;
  citations: Citation[];
}): ReactNode {
  const [selectedRevision, setSelectedRevision] = useState<number>();
  const staleCitations = citations.filter(
    ({ revision, open }) => revision !== head.revision && open.length > 0,
  );
  const citation =
    staleCitations.find(({ revision }) => revision === selectedRevision) ?? staleCitations[0];
  if (!citation) return null;

  const revisionSelect = staleCitations.length > 1 && (
    <Select
      aria-label="Pinned revision"
      value={citation.revision}
      onChange={({ target }) => setSelectedRevision(Number(target.value))}
    >
      {staleCitations.map(({ revision, open }) => (
        <option key={revision} value={revision}>
          r{revision} ({pluralize(open.length, 'handoff')})
        </option>
      ))}
    </Select>
  );
  return (
    <Section
      title={`Changed since it was cited: r${citation.revision} → r${head.revision}`}
      level={3}
      aside={revisionSelect}
    >
      <div className="overflow-hidden rounded-lg border border-warn/35">
        <RevisionDiff recordKey={head.key} from={citation.revision} to={head.revision} />
        {/* The key clears the checkboxes when the diff changes, since they applied to the old one. */}
        <RepinForm key={`${citation.revision} ${head.revision}`} head={head} citation={citation} />
      </div>
    </Section>
  );
}

function RepinForm({ head, citation }: { head: Pin; citation: Citation }): ReactNode {
  const workspace = useWorkspace();
  const submitTriage = useTriageMutation();
  const { open: rows, revision: pinned } = citation;
  const [checkedKeys, setCheckedKeys] = useState<ReadonlySet<string>>(new Set());
  const [visibleRows, moreButton] = usePaginatedRows(rows);
  const groupRef = useRef<HTMLDivElement>(null);
  const checkedRows = rows.filter(({ key }) => checkedKeys.has(key));
  const areAllChecked = checkedRows.length === rows.length;
  const disabledReason =
    getReadOnlyReason(workspace) ??
    (checkedRows.length === 0 ? 'Choose the handoffs whose evidence still holds.' : undefined);

  const toggleAll = (): void =>
    setCheckedKeys(new Set(areAllChecked ? [] : rows.map(({ key }) => key)));
  function toggleRow({ key }: Row): void {
    const next = new Set(checkedKeys);
    if (!next.delete(key)) next.add(key);
    setCheckedKeys(next);
  }
  function repin(): void {
    const action = { kind: 'repin' as const, pins: [{ key: head.key, revision: head.revision }] };
    const steps = checkedRows.map(({ key, revision }) => ({ key, revision, action }));
    void submitTriage(steps, { onStart: () => focusClosestPane(groupRef.current) });
  }
  useActions([
    { group: 'Sources', label: 'Select all stale handoffs', keys: ['Shift+x'], run: toggleAll },
    {
      group: 'Sources',
      label: 'Re-pin the selected handoffs',
      icon: PinIcon,
      keys: ['p'],
      disabledReason,
      run: repin,
    },
  ]);

  return (
    <div
      ref={groupRef}
      role="group"
      aria-label="Handoffs to re-pin"
      className="flex flex-col border-t bg-sunken p-1.5"
    >
      <div className="flex flex-wrap items-center justify-between gap-x-3">
        {rows.length > 1 ? (
          <Checkbox isChecked={areAllChecked} onChange={toggleAll}>
            <span className="font-medium">
              All {formatCount(rows.length)} open handoffs that pin r{pinned}
            </span>
          </Checkbox>
        ) : (
          <p className="px-1.5 py-1.5 font-medium">One open handoff pins r{pinned}</p>
        )}
        <Button
          variant="primary"
          icon={PinIcon}
          shortcut="p"
          disabledReason={disabledReason}
          onClick={repin}
        >
          Re-pin {checkedRows.length > 0 && `${formatCount(checkedRows.length)} `}to r
          {head.revision}
        </Button>
      </div>
      {visibleRows.map((row) => (
        <Checkbox
          key={row.key}
          isChecked={checkedKeys.has(row.key)}
          onChange={() => toggleRow(row)}
        >
          <HandoffLine row={row} />
        </Checkbox>
      ))}
      {moreButton}
    </div>
  );
}

function Checkbox(props: {
  isChecked: boolean;
  onChange: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <label className="flex h-8 min-w-0 cursor-pointer items-center gap-2.5 rounded-md px-1.5 hover:bg-hover">
      <input type="checkbox" checked={props.isChecked} onChange={props.onChange} />
      {props.children}
    </label>
  );
}
