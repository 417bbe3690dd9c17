import { useState, type ReactNode } from 'react';
import { isExpired, MAX_EXPIRY_DAYS } from '#/core/handoffs/expiry.ts';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Field, Input } from '#/dashboard/components/ui/field.tsx';
import { useField } from '#/dashboard/features/handoff-editor/hooks/use-field.ts';
import {
  DEFAULT_EXPIRY_DAYS,
  getExpiryInDays,
} from '#/dashboard/features/handoff-editor/utils/form-values.ts';
import { FIELD_LABELS } from '#/dashboard/features/handoffs/utils/handoff-value.ts';
import { formatDistance } from '#/dashboard/lib/format.ts';

const PRESET_DAYS = [7, DEFAULT_EXPIRY_DAYS, 30, MAX_EXPIRY_DAYS];

function toLocalDateTime(instant: string): string {
  if (!instant) return '';
  const date = new Date(instant);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** Includes the UTC offset, because a daylight saving change makes local times ambiguous. */
function describeExpiry(instant: string): string | undefined {
  if (!instant) return undefined;
  const [time, now] = [Date.parse(instant), Date.now()];
  const timeOfDay = new Date(time).toLocaleTimeString(undefined, {
    hour: 'numeric',
    minute: '2-digit',
    timeZoneName: 'shortOffset',
  });
  return `${isExpired(time, now) ? 'Expired' : 'Expires'} ${formatDistance(time, now)}, at ${timeOfDay}`;
}

// The first call loads locale data. Doing that during the preload makes the form open faster.
describeExpiry(new Date().toISOString());

/** Stores a UTC instant, and converts from local time only when the user edits the input. */
export function ExpiryField(): ReactNode {
  const { field, error, isLocked } = useField('expires_at');
  const [input, setInput] = useState<{ text: string; instant: string }>();
  return (
    <Field label={FIELD_LABELS.expires_at} error={error} hint={describeExpiry(field.value)}>
      {(control) => (
        <>
          <Input
            {...control}
            {...field}
            type="datetime-local"
            max="9999-01-01T00:00"
            aria-required
            readOnly={isLocked}
            value={input?.instant === field.value ? input.text : toLocalDateTime(field.value)}
            onChange={({ target: { value: text } }) => {
              const instant = new Date(text).toJSON() ?? '';
              setInput({ text, instant });
              field.onChange(instant);
            }}
          />
          <div role="group" aria-label="Presets" className="grid grid-cols-4 gap-1">
            {PRESET_DAYS.map((days) => (
              <Button
                key={days}
                className="px-0!"
                onClick={() => field.onChange(getExpiryInDays(days))}
              >
                {days} days
              </Button>
            ))}
          </div>
        </>
      )}
    </Field>
  );
}
