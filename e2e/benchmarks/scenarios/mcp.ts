import { generateRequestId } from '#/core/api/ids.ts';
import { BUDGET } from '#/core/context/request.ts';
import { buildManifest, WORK, writeFiles } from '#/testing/manifest-directory.ts';
import { buildMcpConfiguration, connectMcp } from '../../support/mcp-client.ts';
import type { HandoffDesk } from '../products/handoff-desk.ts';
import { createTempDirectory } from '../temp-directory.ts';
import { addHandoffs, buildSaveInputs, createAgentEnv, WHOLE_WORKSPACE } from './fixtures.ts';
import { FEW_SAMPLES, SAMPLES, type Scenario } from './scenario.ts';
import { measureTime, timeTool, type Validator } from './timing.ts';

interface Call {
  tool: string;
  detail?: string;
  target?: number;
  /**
   * Set if the first call loads the replica. It is reported separately, since a median hides it.
   */
  loadsReplica?: boolean;
  input: (index: number) => object;
  validate: Validator;
}

export const mcp: Scenario<HandoffDesk> = async (context) => {
  const { product, sample, record } = context;
  const { sources, projects, all } = product.expected;
  const records = await addHandoffs(context, 'mcp', 16);
  const saves = buildSaveInputs(context, 'mcp-saved', SAMPLES);
  const cwd = writeFiles(createTempDirectory(), WORK);
  const configuration = { ...buildMcpConfiguration(await createAgentEnv(product)), cwd };
  const isCreated: Validator = ({ revision, replayed }) => revision === 1 && !replayed;

  const calls: Call[] = [
    {
      tool: 'rsi_read_project_context',
      detail: '16 handoffs',
      target: 15,
      input: () => ({ project: 'mcp', records, byte_budget: BUDGET.max, ...WHOLE_WORKSPACE }),
      validate: ({ handoffs }) => handoffs.length === 16,
    },
    {
      tool: 'list_project_handoffs',
      detail: 'the largest project',
      loadsReplica: true,
      input: () => ({ project: projects[0]!.project }),
      validate: ({ total }) => total === projects[0]!.count,
    },
    {
      tool: 'list_project_handoffs',
      detail: 'all projects',
      loadsReplica: true,
      input: () => ({}),
      validate: ({ total }) => total > all.count,
    },
    {
      tool: 'read_records',
      detail: '16 sources',
      input: () => ({ pins: sources, byte_budget: BUDGET.max }),
      validate: (output) => output.records.length === 16,
    },
    { tool: 'rsi_save_project_handoff', input: (index) => saves[index]!, validate: isCreated },
    {
      tool: 'rsi_write_record',
      input: (index) => ({
        key: `mcp-note-${index}`,
        value: saves[index],
        expected_revision: 0,
        request_id: generateRequestId(),
      }),
      validate: isCreated,
    },
    {
      tool: 'verify_handoff',
      detail: '3 files',
      input: () => ({ manifest: buildManifest(), current_revision: 7 }),
      validate: ({ verified }) => verified,
    },
    {
      tool: 'rotate_credential',
      input: () => ({ confirmation: 'rotate', operation_id: generateRequestId() }),
      validate: ({ outcome }) => outcome === 'rotated',
    },
  ];

  async function timeFirstCall({ tool, input, validate }: Call): Promise<number> {
    const fresh = await connectMcp(configuration);
    return timeTool(fresh, tool, input(0), validate).finally(() => fresh.close());
  }

  const [startTime, agent] = await measureTime(() => connectMcp(configuration));
  record({ name: 'Start and connect', unit: 'ms' }, [startTime]);
  try {
    for (const call of calls) {
      const { tool, detail, target, loadsReplica, input, validate } = call;
      const name = `\`${tool}\`${detail ? `, ${detail}` : ''}`;
      const times = await sample(SAMPLES, (index) => timeTool(agent, tool, input(index), validate));
      record({ name, unit: 'ms', target }, times);
      if (!loadsReplica) continue;
      const firstCalls = await sample(FEW_SAMPLES, () => timeFirstCall(call));
      record({ name: `${name}, first call`, unit: 'ms' }, firstCalls);
    }
  } finally {
    await agent.close();
  }
};
