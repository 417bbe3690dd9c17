import assert from 'node:assert/strict';
import { formatPin, type Pin } from '#/core/api/record.ts';
import { BUDGET } from '#/core/context/request.ts';
import { buildLines, openTestRepository } from '#/testing/git-repository.ts';
import { buildAccessEnv } from '../../support/cli.ts';
import { buildMcpConfiguration, connectMcp, type Agent } from '../../support/mcp-client.ts';
import type { HandoffDesk } from '../products/handoff-desk.ts';
import { median } from '../report/metric.ts';
import { createTempDirectory } from '../temp-directory.ts';
import { buildSaveInputs, WHOLE_WORKSPACE } from './fixtures.ts';
import { SAMPLES, type Scenario, type ScenarioContext } from './scenario.ts';
import { timeCommand, timeTool, type Validator } from './timing.ts';

const FILES_PER_SNAPSHOT = 5;
const LINES_PER_FILE = 200;
const CONTEXT_HANDOFF_COUNT = 16;
const SNAPSHOT_COUNT = 100;
const CONTEXT_TARGET = 3;
const SYNC_TARGET = 5;

type Context = ScenarioContext<HandoffDesk>;

/** Creates a repository with `count` snapshots, each of its own files and pinned by one handoff. */
async function createCheckout(context: Context, project: string, count: number) {
  const repository = openTestRepository(createTempDirectory());
  repository.git('init', '--initial-branch=main');
  const paths = Array.from(
    { length: count * FILES_PER_SNAPSHOT },
    (_, index) => `module-${index % count}/file-${index}.ts`,
  );
  const files = paths.map((path) => [path, buildLines(LINES_PER_FILE, `// ${path}, line`)]);
  repository.commit(Object.fromEntries(files), project);

  const { url, key } = context.product;
  const options = {
    env: { ...buildAccessEnv(url, key), PATH: process.env.PATH! },
    cwd: repository.root,
  };
  const agent = await connectMcp({ ...buildMcpConfiguration(options.env), cwd: options.cwd });
  const pins: Pin[] = [];
  for (const [index, input] of buildSaveInputs(context, project, count).entries()) {
    const source = await saveWithTool(agent, 'save_snapshot', {
      key: `snapshot:${project}:${index}`,
      paths: [`module-${index}`],
    });
    pins.push(
      await saveWithTool(agent, 'rsi_save_project_handoff', { ...input, evidence: [source] }),
    );
  }
  return { repository, options, agent, project, pins };
}

async function saveWithTool(agent: Agent, tool: string, input: object): Promise<Pin> {
  const { isError, json, text } = await agent.call(tool, input);
  assert(!isError, text);
  return { key: json.key, revision: json.revision };
}

/** Alternates the two measurements, so that a change in the machine's load affects both. */
async function recordRatio(
  { sample, record }: Context,
  { name, target }: { name: string; target: number },
  measurements: Record<string, () => Promise<number>>,
): Promise<void> {
  const entries = Object.entries(measurements);
  const pairs = await sample(SAMPLES, () => Array.fromAsync(entries, ([, measure]) => measure()));
  for (const [index, [detail]] of entries.entries()) {
    record(
      { name: `${name}, ${detail}`, unit: 'ms' },
      pairs.map((times) => times[index]!),
    );
  }
  const ratios = pairs.map(([baseline, time]) => time! / baseline!);
  record({ name: `${name}, ratio`, unit: '×', target }, ratios);
}

type Checkout = Awaited<ReturnType<typeof createCheckout>>;

async function measureContexts(context: Context, { options, agent, project, pins }: Checkout) {
  const records = pins.slice(0, CONTEXT_HANDOFF_COUNT);
  const validate: Validator = ({ handoffs }) => handoffs.length === records.length;
  const detail = `${records.length} snapshots`;

  const args = [
    'context',
    ...records.map(formatPin),
    `--project=${project}`,
    `--budget=${BUDGET.max}`,
    '--whole-workspace',
  ];
  await recordRatio(
    context,
    { name: `\`context\`, ${detail}`, target: CONTEXT_TARGET },
    {
      'without the file check': () => timeCommand([...args, '--no-check-files'], validate, options),
      'with the file check': () => timeCommand(args, validate, options),
    },
  );

  const tool = 'rsi_read_project_context';
  const input = { project, records, byte_budget: BUDGET.max, ...WHOLE_WORKSPACE };
  await recordRatio(
    context,
    { name: `\`${tool}\`, ${detail}`, target: CONTEXT_TARGET },
    {
      'without the file check': () =>
        timeTool(agent, tool, { ...input, check_files: false }, validate),
      'with the file check': () => timeTool(agent, tool, input, validate),
    },
  );
}

/** Commits first, as before a post-commit hook, so that each sync also writes its check log. */
function timeSync({ repository, options }: Checkout): Promise<number> {
  repository.commit();
  const validate: Validator = ({ revised, skipped }) => revised.length + skipped.length === 0;
  return timeCommand(['snapshot', 'sync'], validate, options);
}

export const snapshots: Scenario<HandoffDesk> = async (context) => {
  const timeSyncs = async (checkout: Checkout) => context.sample(SAMPLES, () => timeSync(checkout));
  // A sync downloads the snapshots of every repository, so the baseline runs before the others exist.
  const single = await createCheckout(context, 'snapshots-single', 1);
  await single.agent.close();
  const baseline = await timeSyncs(single);
  const many = await createCheckout(context, 'snapshots-many', SNAPSHOT_COUNT);
  const times = await timeSyncs(many);
  await measureContexts(context, many).finally(() => many.agent.close());

  const name = '`snapshot sync`';
  context.record({ name: `${name}, 1 unchanged snapshot`, unit: 'ms' }, baseline);
  context.record({ name: `${name}, ${SNAPSHOT_COUNT} unchanged snapshots`, unit: 'ms' }, times);
  const ratio = median(times) / median(baseline);
  context.record({ name: `${name}, ratio`, unit: '×', target: SYNC_TARGET }, [ratio]);
};
