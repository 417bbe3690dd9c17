import { Suspense, useState, type ReactNode, type SyntheticEvent } from 'react';
import type { Pin } from '#/core/api/record.ts';
import { Dialog } from '#/dashboard/components/ui/dialog.tsx';
import { Segmented } from '#/dashboard/components/ui/segmented.tsx';
import { Loading } from '#/dashboard/components/ui/spinner.tsx';
import { useIncomingFiles } from '#/dashboard/features/handoff-editor/hooks/use-incoming-files.ts';
import type { AddedEvidence } from '#/dashboard/features/handoff-editor/utils/form-values.ts';
import type { FileSelection } from '#/dashboard/features/manifests/utils/file-selection.ts';
import { SourceEditor } from '#/dashboard/features/sources/components/source-editor.tsx';
import { lazyWithPreload } from '#/dashboard/lib/lazy-with-preload.tsx';
import type { ResolveDialog } from '#/dashboard/stores/dialogs.ts';
import { RecordSearch } from './record-search.tsx';
import { SnapshotForm } from './snapshot-form.tsx';
import { UrlForm } from './url-form.tsx';

const ManifestBuilder = lazyWithPreload(
  async () =>
    (await import('#/dashboard/features/verify/components/manifest-builder.tsx')).ManifestBuilder,
);

const PANES = [
  { value: 'search', label: 'Find a record' },
  { value: 'source', label: 'New source' },
  { value: 'files', label: 'Files' },
  { value: 'url', label: 'URL' },
  { value: 'manifest', label: 'Folder manifest' },
] as const;

export interface PickerInitialState {
  pane: (typeof PANES)[number]['value'];
  file?: File;
  selection?: FileSelection;
  url?: string;
}

interface EvidencePickerProps {
  initialState: PickerInitialState;
  project: string;
  /** A handoff cannot cite itself. */
  ownKey?: string;
  pinned: readonly Pin[];
  onResolve: ResolveDialog<AddedEvidence>;
}

export function EvidencePicker({
  initialState,
  project,
  onResolve,
  ...searchProps
}: EvidencePickerProps): ReactNode {
  const [{ pane, file, selection, url = '' }, setState] = useState(initialState);
  const updateState = (changes: Partial<PickerInitialState>): void =>
    setState((state) => ({ ...state, ...changes }));
  const setPane = (pane: PickerInitialState['pane']): void => updateState({ pane });
  // While files are being chosen, a single text file belongs in the snapshot too.
  useIncomingFiles((incoming) =>
    updateState(pane === 'files' ? { selection: incoming.selection } : incoming),
  );

  /** No key or path starts with a URL scheme, so such a query is a URL to add. */
  function detectUrl({ target }: SyntheticEvent): void {
    const url = target instanceof HTMLInputElement ? target.value.trim() : '';
    if (/^https?:\/\//i.test(url)) updateState({ pane: 'url', url });
  }

  return (
    <Dialog title="Add evidence" size="lg" onClose={() => onResolve()}>
      <div data-accepts-files className="flex *:max-w-full *:flex-wrap">
        <Segmented label="Kind of evidence" value={pane} options={PANES} onChange={setPane} />
      </div>
      {pane === 'search' && (
        <div onChange={detectUrl}>
          <RecordSearch {...searchProps} onPin={onResolve} onCreate={() => setPane('source')} />
        </div>
      )}
      {pane === 'source' && (
        <SourceEditor file={file} onSaved={onResolve} onCancel={() => onResolve()} />
      )}
      {pane === 'files' && (
        <SnapshotForm
          project={project}
          selection={selection}
          onSelect={(selection) => updateState({ selection })}
          onResolve={onResolve}
        />
      )}
      {pane === 'url' && <UrlForm initialUrl={url} onResolve={onResolve} />}
      {pane === 'manifest' && (
        <Suspense fallback={<Loading />}>
          <ManifestBuilder project={project} onSaved={onResolve} />
        </Suspense>
      )}
    </Dialog>
  );
}
