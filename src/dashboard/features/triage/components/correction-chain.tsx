import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useShallow } from 'zustand/react/shallow';
import { getCorrectionChain } from '#/core/replica/corrections.ts';
import type { Row } from '#/core/replica/row.ts';
import { Section } from '#/dashboard/components/ui/section.tsx';
import { HandoffLine } from '#/dashboard/features/handoffs/components/handoff-line.tsx';
import { useListParams } from '#/dashboard/lib/list-params.ts';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { urls } from '#/dashboard/lib/urls.ts';

export function CorrectionChain({ row }: { row: Row }): ReactNode {
  const params = useListParams();
  const chain = useReplica(useShallow((replica) => getCorrectionChain(replica, row)));
  if (chain.length < 2) return null;
  return (
    <Section title="Chain of corrections" level={3}>
      <ol className="divide-y overflow-hidden rounded-lg border">
        {chain.map((member, index) => {
          const correctedIndex = chain.findIndex(
            ({ key }) => key === member.handoff?.corrects?.key,
          );
          return (
            <li key={member.key}>
              <Link
                href={urls.handoff(member, params)}
                aria-current={member.key === row.key || undefined}
                className={clsx(
                  'flex h-9 items-center gap-2.5 px-3 -outline-offset-2',
                  member.key === row.key ? 'bg-sunken font-medium' : 'text-soft hover:bg-hover',
                )}
              >
                <span className="text-xs font-normal text-faint tabular-nums">{index + 1}</span>
                <HandoffLine row={member} />
                <span className="ml-auto shrink-0 text-xs font-normal text-faint">
                  {member.key === row.key && 'This one · '}
                  {index === 0 ? 'Original' : `Corrects ${correctedIndex + 1}`}
                </span>
              </Link>
            </li>
          );
        })}
      </ol>
    </Section>
  );
}
