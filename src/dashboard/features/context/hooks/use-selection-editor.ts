import { useLayoutEffect, useMemo, useRef } from 'react';
import { useLocation } from 'wouter';
import type { Pin } from '#/core/api/record.ts';
import { type ContextSelection } from '#/dashboard/lib/context-selection.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { urls } from '#/dashboard/lib/urls.ts';

export interface SelectionEditor {
  setOptions: (changes: Partial<Pick<ContextSelection, 'budget' | 'format'>>) => void;
  add: (pin: Pin) => void;
  remove: (key: string) => void;
  /** Replaces `before` with `after`, if `before` is still selected. */
  replace: (before: Pin, after: Pin) => void;
  moveTo: (key: string, index: number) => void;
}

/** Edits the selection in the URL, and copies it to the store so that it survives navigation. */
export function useSelectionEditor(selection: ContextSelection): SelectionEditor {
  const { getSelection, saveSelection } = useSession().selectionStore.getState();
  const [, navigate] = useLocation();
  const isMounted = useRef(false);
  useLayoutEffect(() => {
    saveSelection(selection);
    isMounted.current = true;
    return () => void (isMounted.current = false);
  }, [saveSelection, selection]);

  const { project } = selection;
  return useMemo(() => {
    // An edit can run after an awaited write, so it reads the store instead of a rendered value.
    function updateSelection(getChanges: (records: Pin[]) => Partial<ContextSelection>): void {
      const latest = getSelection(project);
      const next = { ...latest, ...getChanges(latest.records) };
      saveSelection(next);
      if (isMounted.current) navigate(urls.context(next), { replace: true });
    }
    const omitRecord = (records: Pin[], key: string): Pin[] =>
      records.filter((pin) => pin.key !== key);

    return {
      setOptions: (changes) => updateSelection(() => changes),
      add: ({ key, revision }) =>
        updateSelection((records) => ({
          records: [...omitRecord(records, key), { key, revision }],
        })),
      remove: (key) => updateSelection((records) => ({ records: omitRecord(records, key) })),
      replace: (before, { key, revision }) =>
        updateSelection((records) => ({
          records: records.map((pin) =>
            pin.key === before.key && pin.revision === before.revision ? { key, revision } : pin,
          ),
        })),
      moveTo: (key, index) =>
        updateSelection((records) => {
          const moved = records.filter((pin) => pin.key === key);
          return { records: omitRecord(records, key).toSpliced(index, 0, ...moved) };
        }),
    };
  }, [getSelection, saveSelection, project, navigate]);
}
