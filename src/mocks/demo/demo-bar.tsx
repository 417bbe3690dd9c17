import { clsx } from 'clsx';
import { FlaskConical, LogIn, RotateCcw, Zap } from 'lucide-react';
import { useId, useSyncExternalStore, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { Badge } from '#/dashboard/components/ui/badge.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Checkbox } from '#/dashboard/components/ui/field.tsx';
import { BASE_URL } from '#/dashboard/lib/base-urls.ts';
import { signIn, useSessionStore } from '#/dashboard/lib/session/session.ts';
import type { Fault, Faults } from '#/mocks/faults.ts';
import { SAMPLE_OWNER } from '#/mocks/sample/journal.ts';
import type { DemoBackend } from './demo-backend.ts';

const FAULT_LABELS: Record<Fault, [name: string, effect: string]> = {
  lost_response: ['Lost response', 'Your next write is saved, but its response is lost.'],
  concurrent_edit: ['Concurrent edit', 'Another actor edits the record before your next update.'],
  unavailable: ['503', 'The server responds that it is unavailable.'],
  offline: ['No connection', 'Every request fails with a network error.'],
  revoked_key: ['Revoked key', 'The server rejects your key. Your drafts are kept.'],
};

export function DemoBar({ backend, faults }: { backend: DemoBackend; faults: Faults }): ReactNode {
  const panelId = useId();
  const active = useSyncExternalStore(faults.subscribe, () => faults.active);
  const isPersisted = useStore(backend.isPersisted);
  const isSignedOut = useSessionStore(({ state }) => state.status === 'signed_out');

  async function signInAgain(): Promise<void> {
    faults.set('revoked_key', false);
    await signIn(await backend.getOwnerKey(), { remember: false });
  }

  function reset(): void {
    backend.reset();
    location.assign(BASE_URL);
  }

  return (
    <aside
      aria-label="Demo"
      className="fixed inset-x-0 top-0 flex h-(--demo-bar) items-center gap-2 border-b bg-accent-wash pr-2 pl-4 text-xs"
    >
      <FlaskConical className="size-3.5 text-accent-ink" />
      <span className="font-medium text-accent-ink">Demo</span>
      <span
        role="status"
        className={clsx(
          'min-w-0 flex-1 truncate',
          isPersisted ? 'text-soft' : 'font-medium text-danger',
        )}
      >
        {isPersisted
          ? 'Everything stays in this browser.'
          : 'Storage is full or off: a reload will lose changes.'}
      </span>
      {isSignedOut && (
        <Button variant="primary" icon={LogIn} className="h-6!" onClick={() => void signInAgain()}>
          Sign in as {SAMPLE_OWNER}
        </Button>
      )}
      <Button variant="ghost" icon={Zap} className="h-6!" popoverTarget={panelId}>
        Faults
        {active.length > 0 && <Badge tone="warn">{active.length} on</Badge>}
      </Button>

      <div
        id={panelId}
        popover="auto"
        className="inset-auto top-9 right-2 w-96 max-w-[calc(100%-1rem)] animate-appear rounded-xl border border-line-strong bg-raised text-sm text-ink shadow-overlay"
      >
        <div role="group" aria-label="Faults" className="flex flex-col gap-2 p-4">
          <p className="font-semibold">Inject a fault</p>
          {(Object.keys(FAULT_LABELS) as Fault[]).map((fault) => (
            <Checkbox
              key={fault}
              checked={active.includes(fault)}
              onChange={({ target }) => faults.set(fault, target.checked)}
            >
              <span className="font-medium">{FAULT_LABELS[fault][0]}</span>
              <span className="block text-xs text-faint">{FAULT_LABELS[fault][1]}</span>
            </Checkbox>
          ))}
        </div>
        <div className="flex items-center justify-between gap-3 border-t px-4 py-3">
          <p className="text-xs text-faint">Discards your changes and drafts.</p>
          <Button icon={RotateCcw} onClick={reset}>
            Reset demo
          </Button>
        </div>
      </div>
    </aside>
  );
}
