import { useDeferredValue, useState, type ReactNode } from 'react';
import type { Pin } from '#/core/api/record.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { explainMalformed, getHandoffPins, type Handoff } from '#/core/handoffs/handoff.ts';
import { getRowHandoff, type Row } from '#/core/replica/row.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { DETAIL_CONTENT_CLASS } from '#/dashboard/components/layout/panes.tsx';
import { QueryState } from '#/dashboard/components/query-state.tsx';
import { Prose } from '#/dashboard/components/text/prose.tsx';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Section } from '#/dashboard/components/ui/section.tsx';
import { Segmented } from '#/dashboard/components/ui/segmented.tsx';
import { useRevision } from '#/dashboard/features/records/api/get-revision.ts';
import { History, SinceMyLastWrite } from '#/dashboard/features/records/components/history.tsx';
import { RecordValue } from '#/dashboard/features/records/components/record-value.tsx';
import type { GetAction } from '#/dashboard/features/triage/hooks/use-triage-actions.ts';
import { usePreferences } from '#/dashboard/lib/preferences.ts';
import { AttentionNotices } from './attention-notices.tsx';
import { CorrectionChain } from './correction-chain.tsx';
import { EvidenceCard } from './evidence-card.tsx';
import { HandoffProperties } from './handoff-properties.tsx';

export function HandoffBody({ row, getAction }: { row: Row; getAction: GetAction }): ReactNode {
  const { key } = row;
  const handoff = getRowHandoff(row);
  // Sections that fetch mount one frame late, so that holding `j` sends no requests.
  const isAfterFirstPaint = useDeferredValue(true, false);
  return (
    <article className={DETAIL_CONTENT_CLASS}>
      <div className="flex flex-col gap-4">
        <h2 className="text-xl font-semibold tracking-tight text-pretty wrap-anywhere *:block">
          <RevealedText text={handoff?.summary ?? maskCredentials(key)} />
        </h2>
        {handoff && <HandoffProperties row={row} handoff={handoff} getAction={getAction} />}
        <AttentionNotices row={row} getAction={getAction} />
      </div>
      {handoff ? <HandoffText handoff={handoff} /> : <MalformedValue row={row} />}
      {isAfterFirstPaint && (
        <>
          <SinceMyLastWrite recordKey={key} />
          {handoff && <Evidence row={row} pins={getHandoffPins(handoff)} getAction={getAction} />}
          <CorrectionChain row={row} />
          <Section title="History" level={3}>
            <History recordKey={key} />
          </Section>
        </>
      )}
    </article>
  );
}

/** Another client may store thousands of pins. */
const PIN_PAGE_SIZE = 40;

function Evidence({
  row,
  pins,
  getAction,
}: {
  row: Row;
  pins: Pin[];
  getAction: GetAction;
}): ReactNode {
  const disabledReason = getAction('repin', [row]).disabledReason;
  const [visibleCount, setVisibleCount] = useState(PIN_PAGE_SIZE);
  return (
    <Section title="Evidence" level={3}>
      <ul className="flex flex-col gap-2">
        {pins.slice(0, visibleCount).map((pin, index) => (
          <EvidenceCard
            key={`${index} ${pin.key}`}
            row={row}
            pin={pin}
            disabledReason={disabledReason}
          />
        ))}
      </ul>
      {pins.length > visibleCount && (
        <Button onClick={() => setVisibleCount(visibleCount + PIN_PAGE_SIZE)}>
          {pluralize(pins.length - visibleCount, 'more pin')}
        </Button>
      )}
    </Section>
  );
}

const TEXT_STYLES = [
  { value: 'rendered', label: 'Rendered' },
  { value: 'written', label: 'As written' },
];

function HandoffText({ handoff }: { handoff: Handoff }): ReactNode {
  const [{ showsAsWritten }, updatePreferences] = usePreferences();
  const styleToggle = (
    <Segmented
      label="Text style"
      options={TEXT_STYLES}
      value={showsAsWritten ? 'written' : 'rendered'}
      onChange={(value) => updatePreferences({ showsAsWritten: value === 'written' })}
    />
  );
  return (
    <>
      <Section title="Reason" level={3} aside={styleToggle}>
        <Prose text={handoff.reason} asWritten={showsAsWritten} />
      </Section>
      <Section title="Next step" level={3}>
        <Prose text={handoff.next_step} asWritten={showsAsWritten} />
      </Section>
    </>
  );
}

function MalformedValue({ row }: { row: Row }): ReactNode {
  return (
    <QueryState query={useRevision(row)} resourceName="the stored value">
      {(revision) => (
        <>
          <Section title="What is wrong" level={3}>
            <ul className="list-disc pl-5 text-base wrap-anywhere">
              {explainMalformed(revision).map((issue) => (
                <li key={issue}>{issue}</li>
              ))}
            </ul>
          </Section>
          <Section title="Stored value" level={3}>
            <div className="overflow-hidden rounded-lg border">
              <RecordValue value={revision.value} />
            </div>
          </Section>
        </>
      )}
    </QueryState>
  );
}
