import { z } from 'zod';
import type { DraftStorage } from './draft-storage.ts';

const draftTargetSchema = z.object({
  form: z.enum(['new', 'edit', 'correct', 'source', 'manifest']),
  /** The record's key; for a new handoff, the project in the URL. May be empty. */
  subject: z.string(),
});

/** The form that a draft belongs to. */
export type DraftTarget = z.output<typeof draftTargetSchema>;

export const storedDraftSchema = draftTargetSchema.extend({
  /** Changes with each edit, so it identifies exactly this content. */
  stamp: z.string(),
  /** Stays the same when two tabs edit one draft and it forks. Absent in drafts of version 0.1.0. */
  lineage: z.string().optional(),
  at: z.string(),
  title: z.string(),
  content: z.unknown(),
});
export type StoredDraft = z.output<typeof storedDraftSchema>;

export interface DraftEntry extends StoredDraft {
  name: string;
}

export function getDraftPrefix(place?: DraftTarget): string {
  return place ? `form/${place.form}/${place.subject}/` : 'form/';
}

/** Returns the drafts of one form or of all forms, newest first. */
export function listDrafts(drafts: DraftStorage, place?: DraftTarget): DraftEntry[] {
  const names = drafts.names().filter((name) => name.startsWith(getDraftPrefix(place)));
  const entries = names.flatMap((name) => {
    const entry = drafts.read(name, storedDraftSchema);
    return entry ? [{ ...entry, name }] : [];
  });
  return entries.sort((a, b) => b.at.localeCompare(a.at));
}

/** Removes the draft with this `stamp`. Text that another tab has typed since has another stamp. */
export function removeDraftVersion(drafts: DraftStorage, stamp: string): void {
  for (const entry of listDrafts(drafts)) if (entry.stamp === stamp) drafts.remove(entry.name);
}
