import { KeyRound } from 'lucide-react';
import { memo, Suspense, useMemo, useState, type ReactNode } from 'react';
import { isJsonObject, type Pin } from '#/core/api/record.ts';
import { MANIFEST_SCHEMA } from '#/core/manifests/manifest.ts';
import { isUrlSource } from '#/core/records/source-url.ts';
import { isCheckLogKey, isSnapshotKey } from '#/core/snapshots/keys.ts';
import { QueryState } from '#/dashboard/components/query-state.tsx';
import { formatJson } from '#/dashboard/components/text/json-text.ts';
import { LongText } from '#/dashboard/components/text/long-text.tsx';
import { Prose } from '#/dashboard/components/text/prose.tsx';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import { ScrollBox } from '#/dashboard/components/ui/scroll-box.tsx';
import { Segmented } from '#/dashboard/components/ui/segmented.tsx';
import { Loading } from '#/dashboard/components/ui/spinner.tsx';
import {
  FieldRow,
  formatFieldValue,
} from '#/dashboard/features/handoffs/components/handoff-field.tsx';
import {
  FIELD_LABELS,
  HANDOFF_FIELDS,
  parseHandoffValue,
  type HandoffValue,
} from '#/dashboard/features/handoffs/utils/handoff-value.ts';
import { useRevision } from '#/dashboard/features/records/api/get-revision.ts';
import { CheckList, SnapshotView } from '#/dashboard/features/snapshots/components/lazy-views.ts';
import { lazyWithPreload } from '#/dashboard/lib/lazy-with-preload.tsx';

const ManifestView = lazyWithPreload(
  async () =>
    (await import('#/dashboard/features/manifests/components/manifest-view.tsx')).ManifestView,
);

/** Renders text, JSON, a handoff or a manifest. Credentials in `value` must already be masked. */
export const RecordValue = memo(function RecordValue({ value }: { value: unknown }): ReactNode {
  return (
    <ScrollBox label="Content">
      <ValueContent value={value} />
    </ScrollBox>
  );
});

/** Loads and shows one revision. */
export function RevisionContent({ pin }: { pin: Pin }): ReactNode {
  return (
    <QueryState query={useRevision(pin)} resourceName={pin.key}>
      {({ value, containsCredential }) => (
        <>
          {containsCredential && (
            <Notice tone="danger" icon={KeyRound} title="Holds a credential" className="m-2">
              It is masked here, but the journal keeps it. Revoke it where it was issued.
            </Notice>
          )}
          <Suspense key={pin.key} fallback={<Loading />}>
            <KeyedValue pin={pin} value={value} />
          </Suspense>
        </>
      )}
    </QueryState>
  );
}

/** Selects the view for the record types that are identified by their key. */
function KeyedValue({ pin: { key, revision }, value }: { pin: Pin; value: unknown }): ReactNode {
  const jsonView = <RecordValue value={value} />;
  if (isSnapshotKey(key)) {
    return <SnapshotView key={revision} recordKey={key} value={value} jsonView={jsonView} />;
  }
  return isCheckLogKey(key) ? <CheckList after={value} jsonView={jsonView} /> : jsonView;
}

function ValueContent({ value }: { value: unknown }): ReactNode {
  if (typeof value === 'string') {
    return isUrlSource(value) ? <UrlValue url={value} /> : <TextValue text={value} />;
  }
  if (isJsonObject(value) && value.schema === MANIFEST_SCHEMA) {
    return (
      <div className="p-3">
        <Suspense fallback={<Loading />}>
          <ManifestView value={value} />
        </Suspense>
      </div>
    );
  }
  const handoff = parseHandoffValue(value);
  return handoff ? <HandoffFields {...handoff} /> : <JsonValue value={value} />;
}

const VIEW_OPTIONS = [
  { value: 'rendered', label: 'Rendered' },
  { value: 'written', label: 'As written' },
] as const;

/** Rendering would distort logs and code, so text is treated as Markdown only if it matches this. */
const MARKDOWN_PATTERN = /^#{1,6} .*\r?\n\r?\n|^```|^\| ?:?---|\*\*\w|\]\(http/m;

function TextValue({ text }: { text: string }): ReactNode {
  const [view, setView] = useState<'rendered' | 'written'>('rendered');
  const isMarkdown = useMemo(() => MARKDOWN_PATTERN.test(text), [text]);
  if (text === '') return <p className="p-3 text-faint">The text is empty.</p>;
  return (
    <div className="p-3">
      {isMarkdown && (
        <div className="relative z-1 mb-2 sm:float-right sm:mb-1 sm:ml-3">
          <Segmented label="Show the text" value={view} options={VIEW_OPTIONS} onChange={setView} />
        </div>
      )}
      <Prose text={text} asWritten={!isMarkdown || view === 'written'} />
    </div>
  );
}

function UrlValue({ url }: { url: string }): ReactNode {
  return (
    <p className="p-3 wrap-anywhere">
      <a href={url} target="_blank" rel="noopener noreferrer" className="text-accent-ink underline">
        {url}
      </a>
    </p>
  );
}

function JsonValue({ value }: { value: unknown }): ReactNode {
  const text = useMemo(() => formatJson(value), [value]);
  return (
    <div className="p-3">
      <LongText text={text} />
    </div>
  );
}

function HandoffFields({ handoff, unknownFields }: HandoffValue): ReactNode {
  return (
    <dl className="py-1.5">
      {HANDOFF_FIELDS.map((field) => {
        const text = formatFieldValue(handoff, field);
        if (!text) return null;
        return (
          <FieldRow key={field} label={FIELD_LABELS[field]}>
            {field === 'reason' || field === 'next_step' ? (
              <Prose text={text} />
            ) : (
              <span className="text-base whitespace-pre-wrap">
                <RevealedText text={text} />
              </span>
            )}
          </FieldRow>
        );
      })}
      {Object.keys(unknownFields).length > 0 && (
        <FieldRow label="Other fields">
          <LongText text={formatJson(unknownFields)} />
        </FieldRow>
      )}
    </dl>
  );
}
