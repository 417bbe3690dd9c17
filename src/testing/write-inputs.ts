import { generateRequestId } from '#/core/api/ids.ts';
import { buildHandoff } from './builders.ts';

const buildRequirementHandoff = (id: string) =>
  buildHandoff(id, {
    review_owner: 'owner',
    contributed_by: 'owner',
    evidence: [{ key: 'requirement', revision: 1 }],
  });

/** The input of `rsi_write_record`. */
export function buildSourceInput(
  key: string,
  value: unknown = 'Ship in May',
  expected_revision = 0,
) {
  return { key, value, expected_revision, request_id: generateRequestId() };
}

/** The input of `rsi_save_project_handoff`, resting on `requirement@1`. */
export function buildHandoffInput(id: string, overrides: Record<string, unknown> = {}) {
  const { contributed_by, ...fields } = buildRequirementHandoff(id);
  return {
    ...fields,
    expected_revision: 0,
    request_id: generateRequestId(),
    scope_confirmation: 'whole_workspace',
    ...overrides,
  };
}

/** A generic write that stores a handoff without its rules, as another client could. */
export function buildForgedHandoff(id: string, overrides: Record<string, unknown> = {}) {
  return buildSourceInput(`handoff:launch:${id}`, { ...buildRequirementHandoff(id), ...overrides });
}

/** The input of `rsi_read_project_context`, for handoffs of `launch` as `{id: revision}`. */
export function buildContextInput(revisions: Record<string, number>, overrides: object = {}) {
  const records = Object.entries(revisions).map(([id, revision]) => ({
    key: `handoff:launch:${id}`,
    revision,
  }));
  return { project: 'launch', records, scope_confirmation: 'whole_workspace', ...overrides };
}
