import { setImmediate } from 'node:timers/promises';
import { formatPin } from '#/core/api/record.ts';
import type { AttentionFlag } from '#/core/replica/attention.ts';
import { loadNewestRows } from '#/core/replica/replica-loader.ts';
import type { RowFilter } from '#/core/replica/row-filter.ts';
import { resolveMe, toListedHandoff, type ListedHandoff } from '#/node/handoff-list.ts';
import { connectToWorkspace, type AccessOptions } from './access.ts';
import { isJsonOutput, printNote, printResult } from './output.ts';
import { showProgress } from './progress.ts';
import { formatTable } from './terminal-text.ts';

interface ListOptions extends AccessOptions, Omit<RowFilter, 'attention'> {
  attention?: AttentionFlag | true;
  limit?: number;
}

export async function runList(options: ListOptions): Promise<void> {
  const { project, status, owner, author, limit } = options;
  const attention = options.attention === true ? 'any' : options.attention;
  const { workspace } = await connectToWorkspace(options);
  const filter = resolveMe(
    { project, status, owner, author, attention },
    workspace.principal.actor,
  );
  const {
    replica,
    rows,
    total = null,
  } = await loadNewestRows(workspace, filter, {
    limit,
    yieldToMain: () => setImmediate(),
    onProgress: ({ rows }) => showProgress('Reading handoffs', rows.size),
  });
  const handoffs = rows.map((row) => toListedHandoff(row, replica));

  if (isJsonOutput) return printResult({ handoffs, total }, '');
  if (total === 0) return printNote('No handoffs match.');
  printResult(undefined, formatHandoffTable(handoffs));
  if (total === null) printNote(`Showing the newest ${rows.length}. More match.`);
  else if (total > rows.length) printNote(`Showing ${rows.length} of ${total}.`);
}

function formatHandoffTable(handoffs: ListedHandoff[]): string {
  return formatTable([
    ['HANDOFF', 'STATUS', 'OWNER', 'AUTHOR', 'ATTENTION', 'SUMMARY'],
    ...handoffs.map((handoff) => [
      formatPin(handoff),
      handoff.status ?? '-',
      handoff.review_owner ?? '-',
      handoff.created_by,
      handoff.attention.join(',') || '-',
      handoff.summary ?? '',
    ]),
  ]);
}
