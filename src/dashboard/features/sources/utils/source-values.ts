import { z } from 'zod';
import { nameSchema } from '#/core/api/record.ts';
import { HANDOFF_PREFIX } from '#/core/handoffs/handoff.ts';
import { SOURCE_FORMATS, toSourceValue } from '#/core/records/source-text.ts';
import { toDeskError } from '#/core/utils/errors.ts';

/** Accepts any form state, because an invalid draft must still be restored. */
export const sourceDraftSchema = z.object({
  key: z.string(),
  format: z.enum(SOURCE_FORMATS),
  text: z.string(),
  /** The revision that the text started from. 0 for a new source. */
  base: z.int(),
  /** The key derived from the last file's name. While `key` equals it, another file replaces it. */
  suggestedKey: z.string().optional(),
});
export type SourceValues = z.output<typeof sourceDraftSchema>;

export const sourceFormSchema = sourceDraftSchema.superRefine((values, context) => {
  const addFieldIssue = (field: keyof SourceValues, message: string): void =>
    context.addIssue({ code: 'custom', path: [field], message });
  const keyIssue = nameSchema.safeParse(values.key).error?.issues[0]?.message;
  if (keyIssue) addFieldIssue('key', values.key ? keyIssue : 'Required');
  if (values.base === 0 && values.key.startsWith(HANDOFF_PREFIX)) {
    addFieldIssue('key', `Keys that start with “${HANDOFF_PREFIX}” belong to handoffs`);
  }
  if (!values.text.trim()) return addFieldIssue('text', 'Required');
  try {
    toSourceValue(values);
  } catch (error) {
    addFieldIssue('text', `${toDeskError(error).message} Fix it, or save it as text.`);
  }
});
