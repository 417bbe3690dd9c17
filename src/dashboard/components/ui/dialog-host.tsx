import { Suspense, useEffect, type ReactNode } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { useDialogStore } from '#/dashboard/stores/dialogs.ts';
import { toast } from '#/dashboard/stores/toast.ts';

/** Renders the dialogs that `openDialog` opens, and cancels them when the session ends. */
export function DialogHost(): ReactNode {
  const dialogs = useDialogStore((state) => state.dialogs);
  useEffect(() => () => useDialogStore.getState().dialogs.forEach(({ dismiss }) => dismiss()), []);
  return dialogs.map(({ id, element, dismiss }) => (
    <ErrorBoundary key={id} fallback={null} onError={() => reportLoadFailure(dismiss)}>
      <Suspense>{element}</Suspense>
    </ErrorBoundary>
  ));
}

/** Closes a dialog whose chunk failed to load, so that the error does not unmount the page. */
function reportLoadFailure(dismiss: () => void): void {
  dismiss();
  const action = { label: 'Reload', run: () => location.reload() };
  toast({ tone: 'danger', title: 'That could not be opened', action });
}
