import { FilePlus2, Files, Link2, Pin as PinIcon } from 'lucide-react';
import { useId, useRef, type ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import type { Pin } from '#/core/api/record.ts';
import { HANDOFF_LIMITS } from '#/core/handoffs/handoff-input.ts';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { FieldError } from '#/dashboard/components/ui/field.tsx';
import { PENDING_REASON } from '#/dashboard/features/drafts/components/draft-notice.tsx';
import { useField } from '#/dashboard/features/handoff-editor/hooks/use-field.ts';
import { useIncomingFiles } from '#/dashboard/features/handoff-editor/hooks/use-incoming-files.ts';
import type {
  AddedEvidence,
  FormValues,
} from '#/dashboard/features/handoff-editor/utils/form-values.ts';
import { FIELD_LABELS } from '#/dashboard/features/handoffs/utils/handoff-value.ts';
import { isDialogOpen, openDialog } from '#/dashboard/stores/dialogs.ts';
import { toast } from '#/dashboard/stores/toast.ts';
import { EvidencePicker, type PickerInitialState } from './evidence-picker.tsx';
import { PendingEvidenceRow } from './pending-evidence-row.tsx';
import { PinRow } from './pin-row.tsx';

const LIST_CLASS =
  'not-last:mb-2 divide-y overflow-hidden rounded-lg border border-line-strong empty:hidden';

const PANE_BUTTONS = [
  { pane: 'source', icon: FilePlus2, label: 'New source' },
  { pane: 'files', icon: Files, label: 'Files' },
  { pane: 'url', icon: Link2, label: 'URL' },
] as const;

export function EvidenceField({ ownKey }: { ownKey?: string }): ReactNode {
  const { getValues, trigger } = useFormContext<FormValues>();
  const { field, error, isLocked } = useField('evidence');
  const { field: pendingField } = useField('pendingEvidence');
  const errorId = useId();
  const addButton = useRef<HTMLButtonElement>(null);
  const isFull = field.value.length + pendingField.value.length >= HANDOFF_LIMITS.evidence;
  const disabledReason = isLocked
    ? PENDING_REASON
    : isFull
      ? `A handoff pins at most ${HANDOFF_LIMITS.evidence} records.`
      : undefined;

  function upsertPin(pin: Pin): void {
    const pins = getValues('evidence');
    const index = pins.findIndex(({ key }) => key === pin.key);
    field.onChange(index < 0 ? [...pins, pin] : pins.with(index, pin));
  }

  function removePending(key: string): void {
    pendingField.onChange(getValues('pendingEvidence').filter((pending) => pending.key !== key));
    if (error) void trigger('evidence');
  }

  function addEvidence(evidence: AddedEvidence): void {
    removePending(evidence.key);
    if ('revision' in evidence) upsertPin(evidence);
    else pendingField.onChange([...getValues('pendingEvidence'), evidence]);
  }

  async function openPicker(initialState: PickerInitialState): Promise<void> {
    const { project, evidence } = getValues();
    const props = { initialState, project, ownKey, pinned: evidence };
    const added = await openDialog<AddedEvidence>((resolve) => (
      <EvidencePicker {...props} onResolve={resolve} />
    ));
    if (added) addEvidence(added);
  }

  useIncomingFiles(
    (incoming) => (disabledReason ? toast({ title: disabledReason }) : void openPicker(incoming)),
    () => !isDialogOpen(),
  );

  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 font-medium">{FIELD_LABELS.evidence}</legend>
      <ul className={LIST_CLASS}>
        {field.value.map((pin, index) => (
          <PinRow
            // Another client may have stored one key twice.
            key={`${index}/${pin.key}`}
            pin={pin}
            onRepin={upsertPin}
            onRemove={() => {
              field.onChange(field.value.toSpliced(index, 1));
              addButton.current?.focus();
            }}
          />
        ))}
        {pendingField.value.map((pending) => (
          <PendingEvidenceRow
            key={pending.stamp}
            pending={pending}
            onSaved={addEvidence}
            onRemove={() => {
              removePending(pending.key);
              addButton.current?.focus();
            }}
          />
        ))}
      </ul>
      <div className="flex flex-wrap items-center gap-2">
        <Button
          ref={(button) => {
            addButton.current = button;
            field.ref(button);
          }}
          icon={PinIcon}
          disabledReason={disabledReason}
          aria-describedby={error && errorId}
          onClick={() => void openPicker({ pane: 'search' })}
        >
          Add evidence
        </Button>
        {PANE_BUTTONS.map(({ pane, icon, label }) => (
          <Button
            key={pane}
            variant="ghost"
            icon={icon}
            disabledReason={disabledReason}
            onClick={() => void openPicker({ pane })}
          >
            {label}
          </Button>
        ))}
      </div>
      {error && (
        <div className="mt-1.5">
          <FieldError id={errorId}>{error}</FieldError>
        </div>
      )}
    </fieldset>
  );
}

export function CorrectsField({ isRequired }: { isRequired: boolean }): ReactNode {
  const { field, error } = useField('corrects');
  if (!field.value) return error && <FieldError>{error}</FieldError>;
  return (
    <fieldset ref={field.ref} tabIndex={-1} className="min-w-0 outline-none">
      <legend className="mb-1.5 font-medium">{FIELD_LABELS.corrects}</legend>
      <ul className={LIST_CLASS}>
        <PinRow
          pin={field.value}
          onRepin={field.onChange}
          onRemove={isRequired ? undefined : () => field.onChange(null)}
        />
      </ul>
      {error && <FieldError>{error}</FieldError>}
    </fieldset>
  );
}
