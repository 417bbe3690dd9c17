import { join } from 'node:path';
import { formatPin } from '#/core/api/record.ts';
import { BUDGET } from '#/core/context/request.ts';
import { buildAccessEnv } from '../../support/cli.ts';
import { startServe } from '../../support/server.ts';
import { generateWorkspace } from '../data/workspace.ts';
import type { HandoffDesk } from '../products/handoff-desk.ts';
import { createTempDirectory } from '../temp-directory.ts';
import { addHandoffs, buildSaveInputs, createAgentEnv } from './fixtures.ts';
import { FEW_SAMPLES, type Scenario, type ScenarioContext } from './scenario.ts';
import { measureTime, timeCommand, type Validator } from './timing.ts';

const READ_TARGET_MS = 300;
const LIST_LIMIT = 25;

interface Command {
  line: string;
  detail?: string;
  target?: number;
  /** Set for slow commands that read or write the whole workspace. */
  isTimedOnce?: boolean;
  /** Arguments that the report leaves out. Preparing them is not timed. */
  args?: (index: number) => string[] | Promise<string[]>;
  stdin?: (index: number) => string;
  env?: Record<string, string>;
  validate: Validator;
}

async function timeCommands(
  { sample, record }: ScenarioContext<HandoffDesk>,
  commands: Command[],
): Promise<void> {
  for (const { line, detail, target, isTimedOnce, args, stdin, env, validate } of commands) {
    const times = await sample(isTimedOnce ? 1 : FEW_SAMPLES, async (index) => {
      const argv = [...line.split(' '), ...((await args?.(index)) ?? [])];
      return timeCommand(argv, validate, { env, stdin: stdin?.(index) });
    });
    record({ name: `\`${line}\`${detail ? `, ${detail}` : ''}`, unit: 'ms', target }, times);
  }
}

export const cli: Scenario<HandoffDesk> = async (context) => {
  const { product } = context;
  const { projects, all } = product.expected;
  const pins = (await addHandoffs(context, 'cli', 16)).map(formatPin);
  const createReadKey = () => product.client('createKey', { actor: 'guest', scope: 'read' });

  const [largest, small] = [projects[0]!, projects.at(-1)!];
  const { handoffs } = generateWorkspace(context.dataset);
  const oldest = {
    ...handoffs.find(({ project }) => project === largest.project)!,
    contributed_by: 'reviewer',
  };
  const list = (detail: string, first: string | undefined, args: string[]): Command => ({
    line: `list --limit ${LIST_LIMIT}`,
    detail,
    target: READ_TARGET_MS,
    args: () => args,
    validate: ({ handoffs, total }) =>
      handoffs.length === Math.min(LIST_LIMIT, total ?? LIST_LIMIT) &&
      (!first || handoffs[0].summary === first),
  });

  const commands: Command[] = [
    {
      line: 'context',
      detail: '16 handoffs',
      target: READ_TARGET_MS,
      args: () => [...pins, '--project=cli', `--budget=${BUDGET.max}`, '--whole-workspace'],
      validate: ({ handoffs }) => handoffs.length === 16,
    },
    list('a small project', small.first, ['--project', small.project]),
    list('the largest project', largest.first, ['--project', largest.project]),
    list('all projects', undefined, []),
    list('those that need attention', undefined, ['--attention']),
    {
      ...list('the largest project, after a change to its oldest handoff', oldest.summary, []),
      async args() {
        await product.api.write(oldest);
        return ['--project', largest.project];
      },
    },
    {
      line: 'list',
      detail: 'every handoff',
      isTimedOnce: true,
      validate: ({ handoffs, total }) => total > all.count && handoffs.length === total,
    },
    {
      line: 'save -',
      detail: '100 handoffs',
      stdin: (index) => JSON.stringify(buildSaveInputs(context, `cli-saved-${index}`, 100)),
      validate: ({ saved }) => saved === 100,
    },
    { line: 'key create --actor guest --scope read', validate: ({ key }) => key },
    { line: 'key list', target: READ_TARGET_MS, validate: ({ keys }) => keys.length > FEW_SAMPLES },
    {
      line: 'key revoke',
      args: async () => [(await createReadKey()).credential_id],
      validate: ({ revoked }) => revoked,
    },
    {
      line: 'key rotate',
      env: await createAgentEnv(product),
      validate: ({ outcome }) => outcome === 'rotated',
    },
  ];
  await timeCommands(
    context,
    commands.map((command) => ({ env: buildAccessEnv(product.url, product.key), ...command })),
  );
};

/** Times the commands that open the database directly. */
export const data: Scenario<HandoffDesk> = async (context) => {
  const { product, sample, record } = context;
  const { workspace_id } = (await product.client('workspace', {})).principal;
  const watermark = await product.api.watermark();
  const backup = join(createTempDirectory(), 'backup.jsonl');
  const restoredDataArgs = ['--data', createTempDirectory()];
  const dataArgs = ['--data', product.dataDir];

  await timeCommands(context, [
    {
      line: 'link',
      target: READ_TARGET_MS,
      args: () => dataArgs,
      validate: ({ link }) => link.includes('#key='),
    },
    { line: 'workspace create Another', args: () => dataArgs, validate: ({ key }) => key },
    {
      line: 'workspace recover',
      args: () => [workspace_id, ...dataArgs],
      validate: ({ key }) => key,
    },
    {
      line: 'workspace export',
      isTimedOnce: true,
      args: () => [workspace_id, '--output', backup, ...dataArgs],
      validate: ({ events }) => events === watermark,
    },
    {
      line: 'workspace import',
      isTimedOnce: true,
      args: () => [backup, ...restoredDataArgs],
      validate: ({ key }) => key,
    },
    {
      line: 'workspace list',
      target: READ_TARGET_MS,
      args: () => restoredDataArgs,
      validate: ({ workspaces }) => workspaces[0].watermark === watermark,
    },
  ]);
  const starts = await sample(FEW_SAMPLES, async () => {
    const [time, server] = await measureTime(() => startServe({ args: restoredDataArgs }));
    await server.end();
    return time;
  });
  record({ name: '`serve`, until it listens', unit: 'ms' }, starts);
};
