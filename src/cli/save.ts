import { formatPin } from '#/core/api/record.ts';
import { readTextFile } from '#/node/files.ts';
import { connectToWorkspace, type AccessOptions } from './access.ts';
import { isJsonOutput, printNote, printResult, setExitStatus } from './output.ts';
import { showProgress } from './progress.ts';
import { saveInOrder, type LineResult } from './save-entries.ts';
import { parseSaveFile } from './save-file.ts';
import { toSingleLine } from './terminal-text.ts';

const MAX_FILE_BYTES = 256 * 1024 * 1024;

const SUMMARY_ORDER = ['saved', 'refused', 'unknown', 'skipped', 'already saved', 'unchanged'];

export async function runSave(file: string, options: AccessOptions): Promise<void> {
  const text = await readTextFile(file, MAX_FILE_BYTES);
  const entries = parseSaveFile(file === '-' ? 'Standard input' : file, text);
  const { workspace } = await connectToWorkspace(options);

  const results: LineResult[] = [];
  const counts = { saved: 0, refused: 0, unknown: 0, skipped: 0 };
  for await (const result of saveInOrder(workspace, entries)) {
    results.push(result);
    counts[result.outcome]++;
    // Each result is printed immediately, so that an interrupted run shows which entries were
    // saved.
    if (!isJsonOutput) printResult(result, `line ${result.line}: ${formatResult(result)}`);
    showProgress('Saving', results.length, entries.length);
  }

  if (isJsonOutput) printResult({ ...counts, results }, '');
  else printNote(formatSummary(counts, results));
  if (counts.unknown > 0) setExitStatus('unknown');
  else if (counts.refused > 0) setExitStatus('refused');
}

function formatResult(result: LineResult): string {
  if (result.outcome === 'skipped') return 'skipped';
  if (result.outcome !== 'saved') return toSingleLine(`${result.outcome}: ${result.error.message}`);
  return toSingleLine(`${getOutcomeLabel(result)} ${formatPin(result)}`);
}

function getOutcomeLabel(result: LineResult): string {
  if (result.outcome !== 'saved') return result.outcome;
  return result.unchanged ? 'unchanged' : result.replayed ? 'already saved' : 'saved';
}

function formatSummary(
  counts: Record<LineResult['outcome'], number>,
  results: LineResult[],
): string {
  const groups = Map.groupBy(results, getOutcomeLabel);
  const parts = SUMMARY_ORDER.flatMap((label) => {
    const count = groups.get(label)?.length;
    return count ? `${count} ${label}` : [];
  });
  const retryHint =
    counts.unknown + counts.skipped > 0
      ? ' Run the same file again: nothing is written twice.'
      : '';
  return `${parts.join(', ')}.${retryHint}`;
}
