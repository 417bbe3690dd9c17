import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import type { Pin } from '#/core/api/record.ts';
import { toSourceText } from '#/core/records/source-text.ts';
import { BaseRevision } from '#/dashboard/features/drafts/components/base-revision.tsx';
import { formResetCounts } from '#/dashboard/lib/drafts/form-draft.ts';
import { SourceForm } from './source-form.tsx';

interface SourceEditorProps {
  /** The key of the source to revise. If undefined, the editor creates a source. */
  recordKey?: string;
  /** A file that was dropped before the editor opened. */
  file?: File;
  onSaved: (pin: Pin) => void;
  /** Cancelling keeps the draft. */
  onCancel: () => void;
}

export function SourceEditor({ recordKey, ...props }: SourceEditorProps): ReactNode {
  const key = `${recordKey}/${useStore(formResetCounts).source}`;
  if (recordKey === undefined) {
    return (
      <SourceForm
        key={key}
        initialValues={{ key: '', format: 'text', text: '', base: 0 }}
        {...props}
      />
    );
  }
  return (
    <BaseRevision key={key} recordKey={recordKey}>
      {({ value, revision }) => (
        <SourceForm
          initialValues={{ key: recordKey, ...toSourceText(value), base: revision }}
          {...props}
        />
      )}
    </BaseRevision>
  );
}
