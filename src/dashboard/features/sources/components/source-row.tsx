import { FileDiff, FileText } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { RecordHead } from '#/core/api/record.ts';
import { formatCount, pluralize } from '#/core/utils/format-count.ts';
import { ListRow } from '#/dashboard/components/layout/list-row.tsx';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Badge } from '#/dashboard/components/ui/badge.tsx';
import { KeyFlag } from '#/dashboard/features/records/components/revision-flags.tsx';
import { countReferrers, useCitations } from '#/dashboard/lib/replica/use-citations.ts';

interface SourceRowProps {
  source: RecordHead;
  /** The path in a snapshot that matched the search. */
  matchedPath?: string;
}

export const SourceRow = memo(function SourceRow({
  source,
  matchedPath,
}: SourceRowProps): ReactNode {
  const { key, revision, actor, at } = source;
  let [referrerCount, stalePinCount] = [0, 0];
  for (const citation of useCitations(key)) {
    referrerCount += countReferrers(citation);
    if (citation.revision !== revision) stalePinCount += citation.open.length;
  }
  const citedBy = referrerCount > 0 ? `cited by ${formatCount(referrerCount)}` : 'not cited';
  return (
    <ListRow
      icon={<FileText />}
      title={
        <span className="font-medium">
          <RevealedText text={key} />
        </span>
      }
      at={at}
      subtitle={
        matchedPath === undefined ? (
          `r${revision} · ${actor} · ${citedBy}`
        ) : (
          <RevealedText text={`r${revision} · ${matchedPath}`} />
        )
      }
      badges={
        <>
          <KeyFlag recordKey={key} />
          {stalePinCount > 0 && (
            <Badge tone="warn" icon={FileDiff}>
              {pluralize(stalePinCount, 'stale pin')}
            </Badge>
          )}
        </>
      }
    />
  );
});
