import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { z } from 'zod';
import { formatPin, parsePin } from '#/core/api/record.ts';
import { Screen } from '#/dashboard/components/layout/screen.tsx';
import { Segmented } from '#/dashboard/components/ui/segmented.tsx';
import { urls, useQueryParams } from '#/dashboard/lib/urls.ts';
import { toast } from '#/dashboard/stores/toast.ts';
import { CheckPane } from './check-pane.tsx';
import { ManifestBuilder } from './manifest-builder.tsx';

const MODES = [
  { value: 'check', label: 'Check files' },
  { value: 'create', label: 'New manifest' },
] as const;

const searchParamsSchema = z.object({
  mode: z.enum(['check', 'create']).catch('check'),
  manifest: z.string().optional(),
});

export function VerifyScreen(): ReactNode {
  const [, navigate] = useLocation();
  const { mode, manifest } = searchParamsSchema.parse(Object.fromEntries(useQueryParams()));
  const isCreating = mode === 'create';

  return (
    <Screen
      title="Verify"
      actions={
        <Segmented
          label="Task"
          value={mode}
          options={MODES}
          onChange={(next) =>
            navigate(urls.verify({ mode: next === 'create' ? next : undefined, manifest }))
          }
        />
      }
    >
      <div>
        <h2 className="text-xl font-semibold tracking-tight">
          {isCreating ? 'Tie what is done to its files' : 'Check a claim against your own files'}
        </h2>
        <p className="mt-1 text-base text-faint">
          A manifest names the exact bytes and the revision that a handoff refers to, so that the
          next person can check before going on.
        </p>
      </div>
      {isCreating ? (
        <ManifestBuilder
          onSaved={(pin) => {
            toast({
              tone: 'good',
              title: `Saved ${pin.key}`,
              description: 'Pin it as evidence in a handoff.',
            });
            navigate(urls.verify({ manifest: formatPin(pin) }));
          }}
        />
      ) : (
        <CheckPane
          pin={parsePin(manifest ?? '')}
          onPin={(pin) => navigate(urls.verify({ manifest: pin && formatPin(pin) }))}
        />
      )}
    </Screen>
  );
}
