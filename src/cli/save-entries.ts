import { formatPin, isJsonObject, pinSchema, type Pin } from '#/core/api/record.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { toRefusal, type WriteResult } from '#/core/api/write.ts';
import { formatHandoffKey } from '#/core/handoffs/handoff.ts';
import { saveHandoff } from '#/core/handoffs/save-handoff.ts';
import { MANIFEST_SCHEMA } from '#/core/manifests/manifest.ts';
import { DeskError, type ErrorCode } from '#/core/utils/errors.ts';
import { saveRecord } from '#/core/writes/save-record.ts';
import { toErrorDocument, type ErrorDocument } from '#/node/error-document.ts';
import { toReceipt, type Receipt } from '#/node/receipt.ts';
import type { Entry } from './save-file.ts';

/**
 * These errors affect one entry. Any other would recur for each later entry, so it stops the run.
 */
const ENTRY_ERROR_CODES: ErrorCode[] = [
  'invalid_request',
  'invalid_expiry',
  'stale_pins',
  'credential_detected',
  'revision_conflict',
  'request_conflict',
  'too_large',
];

export type LineResult = { line: number } & (
  | ({ outcome: 'saved' } & Receipt)
  | ({ outcome: 'refused' | 'unknown' } & ErrorDocument)
  | { outcome: 'skipped' }
);

export async function* saveInOrder(
  workspace: Workspace,
  entries: Entry[],
): AsyncGenerator<LineResult> {
  const savedPins = new Set<string>();
  const unsavedLines = new Map<string, number>();
  let hasStopped = false;
  for (const entry of entries) {
    const { line } = entry;
    if (hasStopped) {
      yield { line, outcome: 'skipped' };
      continue;
    }
    const fields = isJsonObject(entry.input) ? entry.input : undefined;
    const result =
      fields && !entry.error
        ? await saveEntry(workspace, fields, unsavedLines)
        : toRefusal(
            entry.error ??
              new DeskError(
                'invalid_request',
                'An entry must be a JSON object: a source or a handoff.',
              ),
          );
    if (result.outcome === 'saved') {
      const receipt = toReceipt(result);
      savedPins.add(formatPin(receipt));
      unsavedLines.delete(formatPin(receipt));
      yield { line, outcome: 'saved', ...receipt };
    } else {
      if (fields && !savedPins.has(formatTargetPin(fields)))
        unsavedLines.set(formatTargetPin(fields), line);
      hasStopped = !ENTRY_ERROR_CODES.includes(result.error.code);
      yield { line, outcome: result.outcome, ...toErrorDocument(result.error) };
    }
  }
}

type Fields = Record<string, unknown>;

/**
 * `unsavedLines` maps each revision that the file failed to write to its line. Another client may
 * have written that revision number, so a later entry must not cite or overwrite it.
 */
async function saveEntry(
  workspace: Workspace,
  fields: Fields,
  unsavedLines: Map<string, number>,
): Promise<WriteResult> {
  const cited = [fields.evidence, fields.corrects]
    .flat()
    .flatMap((pin) => pinSchema.safeParse(pin).data ?? []);
  const dependencies = [getBasePin(fields), ...cited].map(formatPin);
  const unsavedDependency = dependencies.find((pin) => unsavedLines.has(pin));
  if (unsavedDependency) {
    const reason = `The entry depends on ${unsavedDependency} from line ${unsavedLines.get(unsavedDependency)}, which was not saved.`;
    return toRefusal(new DeskError('stale_pins', reason));
  }
  if (fields.schema === MANIFEST_SCHEMA) {
    const hint =
      'Save a manifest as the value of a source: {"key", "value", "expected_revision", "request_id"}.';
    return toRefusal(new DeskError('invalid_request', hint));
  }
  return (isSource(fields) ? saveRecord : saveHandoff)(workspace, fields);
}

function isSource(fields: Fields): boolean {
  return 'key' in fields || 'value' in fields;
}

/** Returns the revision that an entry replaces. `fields` has not been validated yet. */
function getBasePin(fields: Fields): Pin {
  const toText = (field: unknown): string => (typeof field === 'string' ? field : '');
  const { key, project, id, expected_revision: revision } = fields;
  return {
    key: isSource(fields)
      ? toText(key)
      : formatHandoffKey({ project: toText(project), id: toText(id) }),
    revision: typeof revision === 'number' ? revision : NaN,
  };
}

function formatTargetPin(fields: Fields): string {
  const { key, revision } = getBasePin(fields);
  return formatPin({ key, revision: revision + 1 });
}
