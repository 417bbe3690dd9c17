import { useState, type ReactNode } from 'react';
import { TextDiff } from '#/dashboard/components/diff/text-diff.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Dialog } from '#/dashboard/components/ui/dialog.tsx';
import { FieldError } from '#/dashboard/components/ui/field.tsx';
import { ScrollBox } from '#/dashboard/components/ui/scroll-box.tsx';
import { Section } from '#/dashboard/components/ui/section.tsx';
import type { Revision } from '#/dashboard/features/records/api/get-revision.ts';
import { openDialog, type ResolveDialog } from '#/dashboard/stores/dialogs.ts';
import { ConflictChoice, type MergeField, type MergeSide } from './conflict-choice.tsx';

interface MergeRequest {
  theirs: Revision;
  /** Changed on both sides. */
  conflicts: MergeField[];
  /** Changed only by the other writer. */
  taken: MergeField[];
}

/** The side selected for each conflict, by field name. */
type SelectedSides = Record<string, MergeSide>;

/** Resolves to undefined if the user cancels. */
export function openMergeDialog(merge: MergeRequest): Promise<SelectedSides | undefined> {
  return openDialog<SelectedSides>((onResolve) => <MergeDialog {...merge} onResolve={onResolve} />);
}

function MergeDialog(props: MergeRequest & { onResolve: ResolveDialog<SelectedSides> }): ReactNode {
  const { theirs, conflicts, taken, onResolve } = props;
  const [selectedSides, setSelectedSides] = useState<SelectedSides>({});
  const [wasSubmitted, setSubmitted] = useState(false);
  const unresolvedLabels = conflicts
    .filter(({ name }) => !selectedSides[name])
    .map(({ label }) => label);
  return (
    <Dialog
      size="lg"
      title={`Merge with r${theirs.revision} by ${theirs.actor}`}
      description="The result goes back into your form. Nothing is saved until you save it there."
      onClose={() => onResolve()}
      onSubmit={() =>
        unresolvedLabels.length === 0 ? onResolve(selectedSides) : setSubmitted(true)
      }
      actions={
        <>
          {wasSubmitted && unresolvedLabels.length > 0 && (
            <div className="mr-auto self-center">
              <FieldError>Choose a side for: {unresolvedLabels.join(', ')}</FieldError>
            </div>
          )}
          <Button
            type="submit"
            size="md"
            variant="primary"
            data-autofocus={conflicts.length === 0 || undefined}
          >
            Merge
          </Button>
        </>
      }
    >
      {conflicts.map((field) => (
        <ConflictChoice
          key={field.name}
          field={field}
          selectedSide={selectedSides[field.name]}
          onSelect={(side) => setSelectedSides({ ...selectedSides, [field.name]: side })}
        />
      ))}
      {taken.map(({ name, label, kind, texts }) => (
        <Section key={name} level={3} title={`${label}: only they changed it, so theirs is taken`}>
          <ScrollBox label={`Their change to ${label}`} className="rounded-lg! border">
            <TextDiff before={texts.base} after={texts.theirs} kind={kind} />
          </ScrollBox>
        </Section>
      ))}
      {conflicts.length + taken.length === 0 && (
        <p className="text-soft">
          None of their changes touches this form. Yours stay as they are.
        </p>
      )}
    </Dialog>
  );
}
