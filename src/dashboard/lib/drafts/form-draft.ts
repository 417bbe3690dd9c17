import { useEffect, useState, useSyncExternalStore } from 'react';
import type { z } from 'zod';
import { createStore } from 'zustand';
import { generateRandomHex } from '#/core/api/ids.ts';
import {
  findFormEntry,
  getSavedPin,
  isDraftSubmitted,
} from '#/dashboard/lib/outbox/outbox-entry.ts';
import { INITIAL_PATH } from '#/dashboard/lib/router.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import type { Session } from '#/dashboard/lib/session/session.ts';
import {
  getUserStoragePrefix,
  onStorageChange,
  readStorageItem,
  writeStorageItem,
} from '#/dashboard/lib/storage.ts';
import {
  getDraftPrefix,
  listDrafts,
  removeDraftVersion,
  storedDraftSchema,
  type DraftTarget,
  type StoredDraft,
} from './draft-entries.ts';

// Each tab remembers which draft it has open in a form, so that two tabs reload to their own.
const getOpenDraftKey = ({ workspace }: Session, target: DraftTarget): string =>
  `${getUserStoragePrefix(workspace.principal)}open-${getDraftPrefix(target)}`;
const NO_DRAFT = 'blank';

function setOpenDraft(session: Session, target: DraftTarget, name: string): void {
  writeStorageItem(getOpenDraftKey(session, target), name, 'sessionStorage');
}

const getPendingStampKey = (session: Session, target: DraftTarget): string =>
  `${getOpenDraftKey(session, target)}pending`;

/**
 * Returns the stamp that this form was saving when the page was reloaded, if the outbox has saved
 * it since. The outbox starts before a lazily loaded form mounts, and removes a saved draft.
 */
function findSavedStamp(session: Session, target: DraftTarget): string | undefined {
  const { outbox } = session;
  const stamp = readStorageItem(getPendingStampKey(session, target), 'sessionStorage');
  if (!stamp || location.pathname !== INITIAL_PATH) return undefined;
  const entry = findFormEntry(outbox.entries, stamp);
  return entry && outbox.isOwnEntry(entry) && getSavedPin(entry) ? stamp : undefined;
}

/** How often each form was reset. A form uses its count as a React key, so a reset remounts it. */
export const formResetCounts = createStore<Partial<Record<DraftTarget['form'], number>>>(
  () => ({}),
);

/** Remounts the form on the draft `draftName`, or by default with no draft. */
export function resetForm(session: Session, target: DraftTarget, draftName = NO_DRAFT): void {
  setOpenDraft(session, target, draftName);
  const counts = formResetCounts.getState();
  formResetCounts.setState({ ...counts, [target.form]: (counts[target.form] ?? 0) + 1 });
}

/** One open form's draft. When two tabs edit the same draft, it forks, so that neither loses text. */
export class FormDraft<Content = unknown> {
  /** The stored draft that the form was opened with, if any. */
  readonly restored?: { content: Content; at: string };
  readonly state = createStore<'empty' | 'kept' | 'store_full'>(() => 'empty');

  #name?: string;
  #entry?: StoredDraft;
  #savedStamp?: string;
  /** False if another tab typed this content, or if a sign-out deleted it. */
  #isEditedHere = false;
  private readonly session: Session;
  readonly target: DraftTarget;

  constructor(session: Session, target: DraftTarget, schema: z.ZodType<Content>) {
    this.session = session;
    this.target = target;
    this.#savedStamp = findSavedStamp(session, target);
    if (this.#savedStamp) return;
    const openName = readStorageItem(getOpenDraftKey(session, target), 'sessionStorage');
    const candidates = openName === NO_DRAFT ? [] : listDrafts(session.drafts, target);
    const draft = candidates.find(({ name }) => name === openName) ?? candidates[0];
    const content = schema.safeParse(draft?.content).data;
    if (!draft || content === undefined) return;
    const { name, ...entry } = draft;
    this.restored = { content, at: entry.at };
    this.#name = name;
    this.#entry = entry;
    this.#isEditedHere = name === openName;
    this.state.setState('kept');
  }

  get stamp(): string | undefined {
    return this.#entry?.stamp ?? this.#savedStamp;
  }

  get lineage(): string | undefined {
    return this.#entry?.lineage ?? this.stamp;
  }

  /** Whether any tab is saving, or has saved, exactly this content. */
  get isSubmitted(): boolean {
    return isDraftSubmitted(this.session.outbox.entries, this.stamp);
  }

  save(title: string, content: Content): void {
    if (this.#isOverwritten()) this.#name = undefined;
    const at = new Date().toISOString();
    const stamp = generateRandomHex(8);
    this.#entry = { ...this.target, stamp, lineage: this.lineage ?? stamp, at, title, content };
    this.#store();
  }

  /** Stores the draft if it is missing, because an outbox entry is linked to its form by the stamp. */
  ensure(title: string, content: Content): void {
    if (this.isSubmitted) return;
    if (!this.stamp || this.#readStoredStamp() !== this.stamp) this.save(title, content);
  }

  /** Records, for the next page load of this tab, whether the form is waiting for its write. */
  setPending(isPending: boolean): void {
    const key = getPendingStampKey(this.session, this.target);
    writeStorageItem(key, isPending ? this.stamp : undefined, 'sessionStorage');
  }

  /** Removes this version of the draft, but not what another tab has typed since. */
  remove(): void {
    if (this.stamp) removeDraftVersion(this.session.drafts, this.stamp);
    this.#name = this.#entry = this.#savedStamp = undefined;
    this.state.setState('empty');
  }

  /** Stores this tab's content again if another tab has overwritten or removed it. */
  readonly handleStorageEvent = (event: StorageEvent): void => {
    if (this.session.drafts.isClearing(event)) this.#isEditedHere = false;
    const stored = this.#readStoredStamp();
    if (stored === this.stamp) return;
    if (this.#isEditedHere && !this.isSubmitted) {
      this.#name = undefined;
      this.#store();
    } else if (!stored) {
      this.state.setState('empty');
    }
  };

  #isOverwritten(): boolean {
    return (this.#readStoredStamp() ?? this.stamp) !== this.stamp;
  }

  #readStoredStamp(): string | undefined {
    return this.#name && this.session.drafts.read(this.#name, storedDraftSchema)?.stamp;
  }

  #store(): void {
    this.#isEditedHere = true;
    this.#name ??= getDraftPrefix(this.target) + generateRandomHex(8);
    setOpenDraft(this.session, this.target, this.#name);
    this.state.setState(this.session.drafts.write(this.#name, this.#entry) ? 'kept' : 'store_full');
  }
}

const openDrafts = new Set<FormDraft>();

/** Whether a form in this tab is showing the draft version `stamp`. */
export function isDraftOpen(stamp: string): boolean {
  return [...openDrafts].some((draft) => draft.stamp === stamp);
}

export function useFormDraft<Content>(
  target: DraftTarget,
  schema: z.ZodType<Content>,
): FormDraft<Content> {
  const session = useSession();
  const [draft] = useState(() => new FormDraft(session, target, schema));
  useEffect(() => {
    window.addEventListener('storage', draft.handleStorageEvent);
    openDrafts.add(draft);
    return () => {
      window.removeEventListener('storage', draft.handleStorageEvent);
      openDrafts.delete(draft);
    };
  }, [draft]);
  return draft;
}

/** Marks a draft whose base revision no longer exists, because a backup was restored. */
export const MISSING_BASE_REVISION = -1;

/** Returns the restored draft's values, or else `defaults`. */
export function getInitialValues<Values extends { base: number }>(
  { restored }: FormDraft<Values>,
  defaults: Values,
): Values {
  if (!restored) return defaults;
  const { content } = restored;
  return content.base > defaults.base ? { ...content, base: MISSING_BASE_REVISION } : content;
}

/** Re-renders when any tab adds or removes a draft, but not on each keystroke. */
export function useDraftNames(): string {
  const { drafts } = useSession();
  return useSyncExternalStore(onStorageChange, () => drafts.names().sort().join());
}
