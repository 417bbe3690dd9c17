import { nameSchema, type Pin, type WorkspaceRecord } from '#/core/api/record.ts';
import { findCredentials, maskCredentials } from '#/core/credentials/credentials.ts';
import { isExpired } from '#/core/handoffs/expiry.ts';
import {
  getHandoffPins,
  isClosed,
  parseHandoff,
  parseHandoffKey,
  type Handoff,
} from '#/core/handoffs/handoff.ts';
import { describeStalePin, findStalePins, type Revisions } from '#/core/records/pins.ts';
import { DeskError } from '#/core/utils/errors.ts';

/** A handoff as an agent receives it. */
export interface ContextHandoff extends Pin, Omit<Handoff, 'project' | 'id'> {
  written_by: string;
  created_by: string;
  /** The current pins of its open corrections, newest first. Absent when it has none. */
  corrected_by?: Pin[];
}

export interface Exclusion extends Pin {
  reason: 'closed' | 'expired' | 'byte_budget';
}

/** A failed check, which blocks the whole context. It contains no handoff content. */
export interface Problem {
  key: string;
  code:
    | 'wrong_project'
    | 'handoff_missing'
    | 'handoff_changed'
    | 'handoff_malformed'
    | 'credential_detected'
    | 'source_missing'
    | 'source_changed';
  /** Omitted if it is not a valid record key, because it is then untrusted text. */
  source?: string;
  pinned?: number;
  current?: number;
}

export type ValidationResult =
  | { kind: 'eligible'; pin: Pin; handoff: ContextHandoff }
  | { kind: 'excluded'; pin: Pin; reason: 'closed' | 'expired' }
  | { kind: 'blocked'; pin: Pin; problems: Problem[] };

/** Runs the checks that need only the handoff's own record, and returns the first failure. */
export function validateHandoff(
  pin: Pin,
  record: WorkspaceRecord | undefined,
  { project, now }: { project: string; now: number },
): ValidationResult {
  const blocked = (code: Problem['code'], revisions?: Partial<Problem>): ValidationResult => ({
    kind: 'blocked',
    pin,
    problems: [{ key: pin.key, code, ...revisions }],
  });

  if (parseHandoffKey(pin.key)?.project !== project) return blocked('wrong_project');
  if (!record) return blocked('handoff_missing');
  if (record.revision !== pin.revision) {
    return blocked('handoff_changed', { pinned: pin.revision, current: record.revision });
  }
  const handoff = parseHandoff(record);
  if (!handoff) return blocked('handoff_malformed');
  if (isClosed(handoff)) return { kind: 'excluded', pin, reason: 'closed' };
  if (isExpired(Date.parse(handoff.expires_at), now)) {
    return { kind: 'excluded', pin, reason: 'expired' };
  }
  if (findCredentials(record.value).length > 0) return blocked('credential_detected');
  return { kind: 'eligible', pin, handoff: toContextHandoff(record, handoff) };
}

/** Blocks an eligible handoff if any of its pins is not the current revision. */
export function validateSources(result: ValidationResult, revisions: Revisions): ValidationResult {
  if (result.kind !== 'eligible') return result;
  const { pin, handoff } = result;
  const problems = findStalePins(getHandoffPins(handoff), revisions).map(
    ({ key: source, pinned, current }): Problem => {
      if (current !== undefined) {
        return { key: pin.key, code: 'source_changed', source, pinned, current };
      }
      const isKey = nameSchema.safeParse(source).success;
      return { key: pin.key, code: 'source_missing', ...(isKey && { source }), pinned };
    },
  );
  return problems.length > 0 ? { kind: 'blocked', pin, problems } : result;
}

/** Adds `corrected_by` to an eligible handoff that has pins in `corrections`. */
export function addCorrections(
  result: ValidationResult,
  corrections: ReadonlyMap<string, Pin[]>,
): ValidationResult {
  const pins = corrections.get(result.pin.key);
  if (result.kind !== 'eligible' || !pins?.length) return result;
  // A correction skips the credential check, and another client can put a credential in its id.
  const corrected_by = pins.map(({ key, revision }) => ({ key: maskCredentials(key), revision }));
  return { ...result, handoff: { ...result.handoff, corrected_by } };
}

function toContextHandoff(record: WorkspaceRecord, handoff: Handoff): ContextHandoff {
  return {
    key: record.key,
    revision: record.revision,
    summary: handoff.summary,
    reason: handoff.reason,
    next_step: handoff.next_step,
    review_owner: handoff.review_owner,
    status: handoff.status,
    evidence: handoff.evidence,
    ...(handoff.corrects && { corrects: handoff.corrects }),
    expires_at: handoff.expires_at,
    contributed_by: handoff.contributed_by,
    written_by: record.actor,
    created_by: record.created_by,
    // Makes the compiler report an optional field that is not copied.
  } satisfies Record<Exclude<keyof ContextHandoff, 'corrects' | 'corrected_by'>, unknown>;
}

export function getProblems(results: readonly ValidationResult[]): Problem[] {
  return results.flatMap((result) => (result.kind === 'blocked' ? result.problems : []));
}

export function createBlockedError(problems: Problem[]): DeskError {
  const message = `The context is blocked. ${problems.map(describeProblem).join(' ')}`;
  return new DeskError('context_blocked', message, { problems });
}

function describeProblem({
  key,
  code,
  source = 'a pinned record',
  pinned = 0,
  current,
}: Problem): string {
  switch (code) {
    case 'wrong_project':
      return `${key} is not a handoff of this project.`;
    case 'handoff_missing':
    case 'handoff_changed':
      return describeStalePin({ key, pinned, current });
    case 'handoff_malformed':
      return `${key} is not a well-formed handoff.`;
    case 'credential_detected':
      return `${key} contains what looks like a credential.`;
    case 'source_missing':
    case 'source_changed':
      return `In ${key}, ${describeStalePin({ key: source, pinned, current })}`;
  }
}
