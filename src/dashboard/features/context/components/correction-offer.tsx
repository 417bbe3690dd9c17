import { FilePen } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useShallow } from 'zustand/react/shallow';
import { compareNewestFirst, type Pin } from '#/core/api/record.ts';
import { isClosed, parseHandoffKey } from '#/core/handoffs/handoff.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import type { SelectionEditor } from '#/dashboard/features/context/hooks/use-selection-editor.ts';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { urls } from '#/dashboard/lib/urls.ts';

const MAX_CORRECTIONS = 3;

interface CorrectionOfferProps {
  pin: Pin;
  records: Pin[];
  editor: SelectionEditor;
  onSwap: () => void;
}

/** Lists the corrections of a selected handoff. Only the user may select one in its place. */
export function CorrectionOffer({ pin, records, editor, onSwap }: CorrectionOfferProps): ReactNode {
  const corrections = useReplica(useShallow((replica) => replica.getCorrections(pin.key)))
    .filter(({ key, project }) => key !== pin.key && project === parseHandoffKey(pin.key)?.project)
    .sort(compareNewestFirst)
    .slice(0, MAX_CORRECTIONS);
  if (corrections.length === 0) return null;

  return (
    <div className="mt-1 ml-6 space-y-1">
      {corrections.map((row) => {
        const isSelected = records.some(({ key }) => key === row.key);
        return (
          <div
            key={row.key}
            className="flex items-center gap-2 rounded-md border bg-sunken py-1 pr-1 pl-2 text-xs"
          >
            <FilePen className="size-3.5 text-accent-ink" />
            <p className="line-clamp-2 min-w-0 flex-1 wrap-anywhere text-faint">
              {isClosed(row.handoff) ? 'Has a closed correction: ' : 'Has a correction: '}
              <Link href={urls.handoff(row)} draggable={false} className="link">
                <RevealedText text={row.handoff?.summary ?? row.id} />
              </Link>
            </p>
            <Button
              onClick={() => {
                onSwap();
                if (isSelected) editor.remove(pin.key);
                else editor.replace(pin, row);
              }}
            >
              {isSelected ? 'Keep only that' : 'Swap it in'}
            </Button>
          </div>
        );
      })}
    </div>
  );
}
