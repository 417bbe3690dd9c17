import { FolderOpen } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import type { SelectedFiles } from '#/core/manifests/directory.ts';
import { selectFiles } from '#/core/manifests/select-files.ts';
import { toDeskError } from '#/core/utils/errors.ts';
import { formatCount, pluralize } from '#/core/utils/format-count.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Disclosure } from '#/dashboard/components/ui/disclosure.tsx';
import { DropZone } from '#/dashboard/features/manifests/components/drop-zone.tsx';
import { SkippedList } from '#/dashboard/features/manifests/components/row-list.tsx';
import {
  getSelectionRoot,
  type FileSelection,
  type SelectedFile,
} from '#/dashboard/features/manifests/utils/file-selection.ts';

interface DirectoryFieldProps {
  selection: SelectedFiles<SelectedFile> | undefined;
  error?: string;
  /** `name` is the directory's name, or undefined if several entries were selected. */
  onChange: (selection: SelectedFiles<SelectedFile> | undefined, name?: string) => void;
}

/** Selects the directory to build a manifest from, and lists the skipped files with reasons. */
export function DirectoryField({ selection, error, onChange }: DirectoryFieldProps): ReactNode {
  const [status, setStatus] = useState<{ label: string; errorMessage?: string }>();
  const latestSelection = useRef<FileSelection>(undefined);

  async function listFiles(fileSelection: FileSelection): Promise<void> {
    latestSelection.current = fileSelection;
    const { label } = fileSelection;
    setStatus({ label });
    onChange(undefined);
    try {
      const selected = await selectFiles(getSelectionRoot(fileSelection));
      if (latestSelection.current === fileSelection)
        onChange(selected, fileSelection.entries.length === 1 ? label : undefined);
    } catch (caught) {
      if (latestSelection.current === fileSelection)
        setStatus({ label, errorMessage: toDeskError(caught).message });
    }
  }

  const skipped = selection?.skipped ?? [];
  const skippedLabel = `${formatCount(skipped.length)} skipped`;
  const isListing = status && !status.errorMessage && !selection;
  return (
    <div className="flex flex-col gap-2">
      <DropZone
        icon={FolderOpen}
        title={
          status ? <RevealedText text={status.label} /> : 'Drop the folder that holds the work'
        }
        hint={
          isListing
            ? 'Finding the files…'
            : `${selection ? `${pluralize(selection.files.size, 'file')}. ` : ''}Only names and hashes are saved, never contents.`
        }
        error={status?.errorMessage ?? error}
        pickers={['directory', 'files']}
        hasSelection={selection !== undefined}
        onSelect={(fileSelection) => void listFiles(fileSelection)}
      />
      {skipped.length > 0 && (
        <Disclosure label={skippedLabel}>
          <SkippedList label={skippedLabel} rows={skipped} />
        </Disclosure>
      )}
    </div>
  );
}
