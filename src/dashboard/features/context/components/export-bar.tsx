import { Copy, Download, SquareTerminal, Wrench, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '#/dashboard/components/ui/button.tsx';
import type { SelectionValidation } from '#/dashboard/features/context/api/validate-selection.ts';
import {
  exportContext,
  type ExportMethod,
} from '#/dashboard/features/context/utils/export-context.ts';
import type { Preview, PreviewRequest } from '#/dashboard/features/context/utils/preview.ts';
import { useActions } from '#/dashboard/lib/actions.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';

const EXPORT_OPTIONS: {
  method: ExportMethod;
  name: string;
  label: string;
  icon: LucideIcon;
  key: string;
}[] = [
  {
    method: 'command',
    name: 'Command',
    label: 'Copy as a CLI command',
    icon: SquareTerminal,
    key: 'l',
  },
  { method: 'tool_call', name: 'Tool call', label: 'Copy as a tool call', icon: Wrench, key: 't' },
  { method: 'download', name: 'Download', label: 'Download the context', icon: Download, key: 'd' },
  { method: 'copy', name: 'Copy', label: 'Copy the context', icon: Copy, key: 'c' },
];

interface ExportBarProps {
  request: PreviewRequest;
  preview: Preview;
  validation: SelectionValidation;
}

export function ExportBar({ request, preview, validation }: ExportBarProps): ReactNode {
  const { principal } = useWorkspace();
  const [pendingMethod, setPendingMethod] = useState<ExportMethod>();
  const disabledReason = getDisabledReason({ request, preview, validation });

  function run(method: ExportMethod): void {
    if (pendingMethod || preview.status !== 'fitted') return;
    setPendingMethod(method);
    const displayed = { request, fitted: preview.fitted, revalidate: validation.revalidate };
    void exportContext(principal, method, displayed).finally(() => setPendingMethod(undefined));
  }

  useActions(
    EXPORT_OPTIONS.toReversed().map(({ method, label, icon, key }) => ({
      label,
      group: 'Context',
      icon,
      keys: [key],
      disabledReason,
      run: () => run(method),
    })),
  );

  return (
    <div
      role="group"
      aria-label="Hand over"
      className="sticky bottom-0 flex shrink-0 flex-wrap items-center justify-end gap-1.5 border-t bg-surface px-4 py-2.5"
    >
      {EXPORT_OPTIONS.map(({ method, name, label, icon, key }) => (
        <Button
          key={method}
          icon={icon}
          variant={method === 'copy' ? 'primary' : method === 'download' ? 'secondary' : 'ghost'}
          aria-label={label}
          title={label}
          shortcut={method === 'copy' ? key : undefined}
          disabledReason={disabledReason}
          isPending={pendingMethod === method}
          className={method === 'copy' ? undefined : 'max-sm:[&>.lucide]:hidden'}
          onClick={() => run(method)}
        >
          {name}
        </Button>
      ))}
    </div>
  );
}

function getDisabledReason({ request, preview, validation }: ExportBarProps): string | undefined {
  if (validation.error) return 'The selection could not be checked against the server.';
  if (preview.status === 'blocked') return 'Resolve every problem first.';
  if (preview.status === 'too_small') return 'Raise the budget first.';
  const isValidated = validation.validated?.validationResults.length === request.records.length;
  return isValidated ? undefined : 'The selection is still being checked.';
}
