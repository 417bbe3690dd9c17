import { createStore, type StoreApi } from 'zustand';
import type { Pin } from '#/core/api/record.ts';
import { MAX_CONTEXT_HANDOFFS, type ContextFormat } from '#/core/context/request.ts';
import { parseHandoffKey } from '#/core/handoffs/handoff.ts';
import { DeskError } from '#/core/utils/errors.ts';

/** The handoffs and options that the user has selected for one project's context. */
export interface ContextSelection {
  project: string;
  records: Pin[];
  budget?: number;
  format?: ContextFormat;
}

interface SelectionState {
  /** One selection per project, most recently edited first. */
  selections: ContextSelection[];
  getSelection: (project: string) => ContextSelection;
  saveSelection: (selection: ContextSelection) => void;
  /** Throws a DeskError, and adds nothing, if `pins` span projects or exceed the limit. */
  addHandoffs: (pins: readonly Pin[]) => ContextSelection;
}

export type SelectionStore = StoreApi<SelectionState>;

/** Each session has its own store, so that a selection never carries over to another key. */
export function createSelectionStore(): SelectionStore {
  return createStore((set, get) => ({
    selections: [],
    getSelection: (project) =>
      get().selections.find((selection) => selection.project === project) ?? {
        project,
        records: [],
      },
    saveSelection(selection) {
      const others = get().selections.filter(({ project }) => project !== selection.project);
      set({ selections: [selection, ...others] });
    },
    addHandoffs(pins) {
      const [project, otherProject] = new Set(pins.map(({ key }) => parseHandoffKey(key)?.project));
      if (!project || otherProject) {
        throw new DeskError('not_allowed', 'A context holds handoffs of one project only.');
      }
      const previous = get().getSelection(project);
      // A handoff that is already selected keeps its index and gets the revision from `pins`.
      const pinsByKey = new Map(
        [...previous.records, ...pins].map(({ key, revision }) => [key, { key, revision }]),
      );
      if (pinsByKey.size > MAX_CONTEXT_HANDOFFS) {
        const message = `A context holds at most ${MAX_CONTEXT_HANDOFFS} handoffs, and this would make ${pinsByKey.size}.`;
        throw new DeskError('not_allowed', message);
      }
      const selection = { ...previous, records: [...pinsByKey.values()] };
      get().saveSelection(selection);
      return selection;
    },
  }));
}
