import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import { useId, useState, type DragEvent, type ReactNode } from 'react';
import { FieldError } from '#/dashboard/components/ui/field.tsx';
import { FileButton } from '#/dashboard/components/ui/file-button.tsx';
import {
  readDroppedFiles,
  readPickedFiles,
  type FileSelection,
} from '#/dashboard/features/manifests/utils/file-selection.ts';

const PICKERS = {
  directory: { label: 'Choose folder', attributes: { webkitdirectory: '' } },
  files: { label: 'Choose files', attributes: { multiple: true } },
  manifest: { label: 'Choose manifest', attributes: { accept: '.json,application/json' } },
};

interface DropZoneProps {
  icon: LucideIcon;
  title: ReactNode;
  hint: ReactNode;
  error?: string;
  pickers: (keyof typeof PICKERS)[];
  hasSelection: boolean;
  onSelect: (selection: FileSelection) => void;
}

export function DropZone(props: DropZoneProps): ReactNode {
  const { icon: Icon, title, hint, error, pickers, hasSelection, onSelect } = props;
  const titleId = useId();
  const [isDragOver, setDragOver] = useState(false);
  const [isSelectionEmpty, setSelectionEmpty] = useState(false);

  function handleSelection(selection: FileSelection | undefined): void {
    setSelectionEmpty(!selection);
    if (selection) onSelect(selection);
  }

  /** Stops propagation, because an enclosing form may have its own file drop handler. */
  function handleDrag(event: DragEvent): void {
    event.preventDefault();
    event.stopPropagation();
    setDragOver(event.type === 'dragover');
  }

  const message = isSelectionEmpty ? 'That holds no files.' : error;
  return (
    <div role="group" aria-labelledby={titleId} className="flex flex-col gap-1.5">
      <div
        onDragOver={handleDrag}
        onDragLeave={handleDrag}
        onDrop={(event) => {
          handleDrag(event);
          handleSelection(readDroppedFiles(event.dataTransfer));
        }}
        data-invalid={message ? true : undefined}
        className={clsx(
          'flex flex-wrap items-center gap-3 rounded-lg border p-3.5 data-invalid:border-danger',
          isDragOver ? 'border-accent bg-accent-wash' : 'border-line-strong bg-sunken',
          !hasSelection && 'border-dashed',
        )}
      >
        <Icon className={clsx('size-5', hasSelection ? 'text-accent-ink' : 'text-faint')} />
        <div className="min-w-0 flex-1 basis-48 wrap-anywhere">
          <p id={titleId} aria-live="polite" className="font-medium">
            {title}
          </p>
          <p className="text-xs text-faint">{hint}</p>
        </div>
        <div className="flex flex-wrap gap-1.5">
          {pickers.map((kind) => (
            <FileButton
              key={kind}
              attributes={PICKERS[kind].attributes}
              onSelect={(files) => handleSelection(readPickedFiles(files))}
            >
              {PICKERS[kind].label}
            </FileButton>
          ))}
        </div>
      </div>
      {message && <FieldError>{message}</FieldError>}
    </div>
  );
}
