import type { ReactNode } from 'react';
import { create } from 'zustand';

/** Closes a dialog with its result. Calling it without a value means that the user cancelled. */
export type ResolveDialog<Value> = (value?: Value) => void;

interface OpenDialog {
  id: number;
  element: ReactNode;
  dismiss: () => void;
}

export const useDialogStore = create<{ dialogs: OpenDialog[] }>(() => ({ dialogs: [] }));
let lastId = 0;

/** Opens a dialog and resolves to its result, so that a multi-dialog flow can use `await`. */
export function openDialog<Value = void>(
  render: (resolve: ResolveDialog<Value>) => ReactNode,
): Promise<Value | undefined> {
  return new Promise((resolve) => {
    const id = ++lastId;
    const close: ResolveDialog<Value> = (value) => {
      useDialogStore.setState(({ dialogs }) => ({
        dialogs: dialogs.filter((other) => other.id !== id),
      }));
      resolve(value);
    };
    const dialog = { id, element: render(close), dismiss: () => close() };
    useDialogStore.setState(({ dialogs }) => ({ dialogs: [...dialogs, dialog] }));
  });
}

export function isDialogOpen(): boolean {
  return (
    useDialogStore.getState().dialogs.length > 0 || document.querySelector('dialog[open]') !== null
  );
}
