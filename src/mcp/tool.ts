import type { CallToolResult, ToolAnnotations } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { isInconclusive, type NotSaved } from '#/core/api/write.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { toDeskError, type DeskError } from '#/core/utils/errors.ts';
import type { ConnectionListener } from '#/node/connection.ts';
import { toErrorDocument } from '#/node/error-document.ts';
import type { Session } from './session.ts';

export interface Tool {
  name: string;
  /** Keep this short, because it is part of every request that an agent sends to its model. */
  description: string;
  /** Only advertised. `run` validates its own input, so that errors have our format. */
  input: z.ZodType;
  annotations: ToolAnnotations;
  /** An exception is reported as a refusal unless it is inconclusive, such as a timeout. */
  run(input: unknown, session: Session): Promise<CallToolResult>;
}

/** Earlier revisions stay in the journal, and repeating a write stores nothing new. */
export const WRITE_ANNOTATIONS: ToolAnnotations = {
  readOnlyHint: false,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};

export const READ_ONLY_ANNOTATIONS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };

/** A page's `next_cursor`: the sequence below which the next page starts. */
export const cursorSchema = z.int().min(0).nullish();

/** Runs `tool`, and converts an exception to an error result. */
export async function callTool(
  tool: Tool,
  input: unknown,
  session: Session,
  onProgress: ConnectionListener['onProgress'],
): Promise<CallToolResult> {
  session.progressListeners.add(onProgress);
  try {
    return await tool.run(input, session);
  } catch (caught) {
    const error = toDeskError(caught);
    // This call may be the retry of a saved write, which only a response could rule out.
    const outcome = isInconclusive(error) ? 'unknown' : 'refused';
    return createErrorResult(error, tool.annotations.readOnlyHint ? undefined : outcome);
  } finally {
    session.progressListeners.delete(onProgress);
  }
}

export function createTextResult(text: string): CallToolResult {
  return { content: [{ type: 'text', text }] };
}

export function createJsonResult(document: object): CallToolResult {
  return createTextResult(JSON.stringify(maskCredentials(document)));
}

/** Has no structured content, because a version 1 client throws if an error result has any. */
export function createErrorResult(error: DeskError, outcome?: NotSaved['outcome']): CallToolResult {
  const document = toErrorDocument(error, outcome);
  const next = outcome === 'unknown' ? REPEAT_CALL : getNextStep(error);
  return { ...createJsonResult({ error: { ...document.error, next } }), isError: true };
}

function getNextStep({ code, details }: DeskError): string {
  const problems = (details.problems ?? []) as { code: string }[];
  const isFileProblem =
    problems.length > 0 && problems.every(({ code }) => code === 'file_changed');
  return isFileProblem ? FILE_CHANGED : (NEXT_STEP_BY_CODE[code] ?? ASK_OPERATOR);
}

const FILE_CHANGED =
  'The lines that these handoffs rest on differ in this checkout. If you made those edits yourself, call again with check_files: false. ' +
  'If you are on another branch, switch to the recorded one. Otherwise do not continue: run "handoff-desk snapshot sync", which flags them for review.';
const REPEAT_CALL =
  'It may have taken effect. Repeat this exact call, with the same id, to find out.';
const ASK_OPERATOR = 'Stop and tell your operator; retrying will not help.';
const RETRY_LATER =
  'Repeat this exact call shortly; an earlier try may have taken effect. Tell your operator if it keeps failing.';

/** What an agent should do about an error, in terms of the tools that it has. */
const NEXT_STEP_BY_CODE: Partial<Record<DeskError['code'], string>> = {
  invalid_request: 'Correct the fields named and call again.',
  unauthenticated: `${ASK_OPERATOR} You need a new key.`,
  forbidden: `${ASK_OPERATOR} You need a key with write scope.`,
  rotation_failed: 'Tell your operator, who can complete it with "handoff-desk key rotate".',
  revision_conflict:
    'Read the record with read_records, merge your change, and save with its revision as expected_revision and a new request_id.',
  request_conflict: 'This request_id was used for other content. Use a new one.',
  stale_pins:
    'Read the sources named with read_records, check that the handoff still holds, then pin their current revisions.',
  invalid_expiry: 'Choose an expires_at between now and the latest allowed.',
  credential_detected: 'Remove the credential, and say where it is kept instead.',
  not_found: 'Ask your operator to check the server URL.',
  too_large: 'Send or ask for less at a time.',
  context_blocked:
    'Do not continue from these handoffs. See their state with list_project_handoffs; select current revisions, and leave out any with changed sources until they are reviewed.',
  budget_too_small: 'Raise byte_budget to at least the bytes needed, or ask for fewer records.',
  rate_limited: RETRY_LATER,
  unavailable: RETRY_LATER,
  unreachable: RETRY_LATER,
  invalid_manifest: 'Do not rely on this manifest. Ask its author for a corrected one.',
  unreadable_file: 'Check the path named, or tell your operator.',
  not_allowed: 'Call again within what the message allows.',
  unreadable_answer: 'Ask your operator to check the server URL.',
};
