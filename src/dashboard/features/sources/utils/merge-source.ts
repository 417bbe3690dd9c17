import { mergeFields, mergeLines } from '#/core/records/merge.ts';
import { toSourceText, type SourceText } from '#/core/records/source-text.ts';
import { normalizeLineEndings, restoreLineEndings } from '#/core/utils/line-endings.ts';
import { openMergeDialog } from '#/dashboard/features/drafts/components/merge-dialog.tsx';
import type { Revision } from '#/dashboard/features/records/api/get-revision.ts';
import type { SourceValues } from './source-values.ts';

const normalizeSource = ({ format, text }: SourceText): SourceText => ({
  format,
  text: normalizeLineEndings(text),
});

/** Merges the form's values into `theirRevision`. Returns undefined if the user cancels. */
export async function mergeSource(
  baseRevision: Revision | undefined,
  theirRevision: Revision,
  { key, format, text }: SourceValues,
): Promise<SourceValues | undefined> {
  const base = baseRevision && toSourceText(baseRevision.value);
  const theirs = toSourceText(theirRevision.value);
  const { merged, taken, conflicts } = mergeFields({
    base: base && normalizeSource(base),
    theirs: normalizeSource(theirs),
    mine: normalizeSource({ format, text }),
  });
  const baseText = (base ?? theirs).text;
  const versions = {
    base: baseText,
    theirs: theirs.text,
    mine: restoreLineEndings(text, baseText),
  };
  const texts = { ...versions, both: base && mergeLines(versions) };
  const content = [{ name: 'text', label: 'Content', kind: 'text' as const, texts }];
  const resolutions = await openMergeDialog({
    theirs: theirRevision,
    conflicts: conflicts.includes('text') ? content : [],
    taken: taken.includes('text') ? content : [],
  });
  if (!resolutions) return undefined;
  const resolvedText = resolutions.text && texts[resolutions.text];
  if (resolutions.text === 'theirs') merged.format = theirs.format;
  return { ...merged, text: resolvedText ?? merged.text, key, base: theirRevision.revision };
}
