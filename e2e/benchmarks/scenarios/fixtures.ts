/** Records that scenarios add to the workspace through the API. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { generateRequestId } from '#/core/api/ids.ts';
import type { Pin } from '#/core/api/record.ts';
import { formatHandoffKey, type Handoff } from '#/core/handoffs/handoff.ts';
import { getDateInDays } from '#/testing/builders.ts';
import { generateWorkspace } from '../data/workspace.ts';
import type { HandoffDesk } from '../products/handoff-desk.ts';
import { createTempDirectory } from '../temp-directory.ts';
import type { ScenarioContext } from './scenario.ts';

export const WHOLE_WORKSPACE = { scope_confirmation: 'whole_workspace' };

/** Generated handoffs, made open, unexpired and current, so that every check passes. */
function buildValidHandoffs(
  { product, dataset }: ScenarioContext<HandoffDesk>,
  project: string,
  count: number,
) {
  const { handoffs } = generateWorkspace({ ...dataset, size: count });
  return handoffs.map(({ corrects, ...handoff }): Handoff => ({
    ...handoff,
    project,
    status: 'ready_for_review',
    evidence: product.expected.sources.slice(0, handoff.evidence.length),
    expires_at: getDateInDays(30),
    contributed_by: 'reviewer',
  }));
}

export async function addHandoffs(
  context: ScenarioContext<HandoffDesk>,
  project: string,
  count: number,
): Promise<Pin[]> {
  const handoffs = buildValidHandoffs(context, project, count);
  for (const handoff of handoffs) await context.product.api.write(handoff);
  return handoffs.map((handoff) => ({ key: formatHandoffKey(handoff), revision: 1 }));
}

/** Returns tool inputs that create `count` handoffs in `project`. */
export function buildSaveInputs(
  context: ScenarioContext<HandoffDesk>,
  project: string,
  count: number,
): object[] {
  return buildValidHandoffs(context, project, count).map(({ contributed_by, ...fields }) => ({
    ...fields,
    ...WHOLE_WORKSPACE,
    expected_revision: 0,
    request_id: generateRequestId(),
  }));
}

/**
 * Creates a key in a key file, which rotation requires, and returns the environment that uses it.
 */
export async function createAgentEnv({
  url,
  client,
}: HandoffDesk): Promise<Record<string, string>> {
  const file = join(createTempDirectory(), 'agent.key');
  const { key } = await client('createKey', { actor: 'agent', scope: 'write' });
  await writeFile(file, key, { mode: 0o600 });
  return { HANDOFF_DESK_URL: url, HANDOFF_DESK_KEY_FILE: file };
}
