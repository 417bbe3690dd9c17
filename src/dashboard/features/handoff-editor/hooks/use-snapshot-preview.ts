import { useEffect, useState } from 'react';
import { toDeskError, type DeskError } from '#/core/utils/errors.ts';
import {
  buildSnapshot,
  type SnapshotPreview,
} from '#/dashboard/features/handoff-editor/utils/build-snapshot.ts';
import type { FileSelection } from '#/dashboard/features/manifests/utils/file-selection.ts';

interface PreviewState {
  preview?: SnapshotPreview;
  error?: DeskError;
}

/** Reads `selection`, and stops when it changes. Both fields are undefined while it is read. */
export function useSnapshotPreview(selection: FileSelection | undefined): PreviewState {
  const [state, setState] = useState<PreviewState & { selection?: FileSelection }>({});
  useEffect(() => {
    if (!selection) return;
    const controller = new AbortController();
    const { signal } = controller;
    buildSnapshot(selection, signal).then(
      (preview) => signal.aborted || setState({ selection, preview }),
      (error) => signal.aborted || setState({ selection, error: toDeskError(error) }),
    );
    return () => controller.abort();
  }, [selection]);
  return state.selection === selection ? state : {};
}
