import { mergeFields, mergeLines, mergePins } from '#/core/records/merge.ts';
import type { MergeField } from '#/dashboard/features/drafts/components/conflict-choice.tsx';
import { openMergeDialog } from '#/dashboard/features/drafts/components/merge-dialog.tsx';
import { FIELD_LABELS } from '#/dashboard/features/handoffs/utils/handoff-value.ts';
import type { Revision } from '#/dashboard/features/records/api/get-revision.ts';
import { formatContentField, parseContent, type Content, type FormValues } from './form-values.ts';

/** Rebases `values` onto `theirRevision`. Returns undefined if the user cancels the merge. */
export async function mergeEdit(
  baseRevision: Revision | undefined,
  theirRevision: Revision,
  values: FormValues,
): Promise<FormValues | undefined> {
  const base = baseRevision && parseContent(baseRevision.value);
  const theirs = parseContent(theirRevision.value);
  const mine = parseContent(values);
  const { merged, taken, conflicts } = mergeFields({ base, theirs, mine });

  const getVersions = <Name extends keyof Content>(name: Name) => ({
    base: (base ?? theirs)[name],
    theirs: theirs[name],
    mine: mine[name],
  });
  const both: Partial<Content> = {
    reason: mergeLines(getVersions('reason')),
    next_step: mergeLines(getVersions('next_step')),
    evidence: mergePins(getVersions('evidence')),
  };
  const toMergeField = (name: keyof Content): MergeField => ({
    name,
    label: FIELD_LABELS[name],
    kind: 'field',
    texts: {
      base: formatContentField(base ?? theirs, name),
      theirs: formatContentField(theirs, name),
      mine: formatContentField(mine, name),
      both: base && both[name] ? formatContentField({ ...mine, ...both }, name) : undefined,
    },
  });

  const resolutions = await openMergeDialog({
    theirs: theirRevision,
    conflicts: conflicts.map(toMergeField),
    taken: taken.map(toMergeField),
  });
  if (!resolutions) return undefined;
  const versions = { theirs, mine, both };
  const resolvedEntries = conflicts.map((name) => [
    name,
    versions[resolutions[name] ?? 'mine'][name],
  ]);
  return {
    ...values,
    ...merged,
    ...Object.fromEntries(resolvedEntries),
    base: theirRevision.revision,
  };
}
