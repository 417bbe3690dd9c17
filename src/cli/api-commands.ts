import { InvalidArgumentError, Option, type Command } from 'commander';
import { nameSchema, parsePin, SCOPES, type Pin } from '#/core/api/record.ts';
import { BUDGET, CONTEXT_FORMATS } from '#/core/context/request.ts';
import { findCredentials } from '#/core/credentials/credentials.ts';
import { STATUSES } from '#/core/handoffs/handoff.ts';
import { ATTENTION_KINDS } from '#/core/replica/attention.ts';
import { addAccessOptions, addConnectionOptions, KEY_HELP } from './connection-options.ts';
import { createIntegerParser } from './options.ts';
import { addSnapshotCommands } from './snapshot-commands.ts';

const SAVE_HELP = `
An entry with "key" and "value" is a source; any other is a handoff. They are the
inputs of the MCP tools rsi_write_record and rsi_save_project_handoff, saved in order.
Running a file again writes nothing twice.

  {"key": "requirement", "value": "Ship in May", "expected_revision": 0, "request_id": "r1"}`;

export function addApiCommands(program: Command): void {
  program.commandsGroup('API commands:');

  addAccessOptions(
    program
      .command('list')
      .description('list handoffs, newest first')
      .option('--project <name>', 'only this project')
      .addOption(new Option('--status <status...>', 'only these statuses').choices(STATUSES))
      .option('--owner <label...>', 'only these review owners; "me" is the key\'s actor')
      .option('--author <actor>', 'only those that this actor, or "me", created')
      .addOption(
        new Option('--attention [kind]', 'only those that need attention').choices(ATTENTION_KINDS),
      )
      .option('--limit <count>', 'the maximum number of handoffs', createIntegerParser(1, 1e9)),
  ).action(async (options) => (await import('./list.ts')).runList(options));

  addAccessOptions(
    program
      .command('context')
      .description('print the context that an agent would get')
      .argument('<key@revision...>', 'the handoffs, in order of priority', collectPins)
      .requiredOption('--project <name>', 'the project that they belong to')
      .option(
        '--budget <bytes>',
        'the maximum output size',
        createIntegerParser(BUDGET.min, BUDGET.max),
        BUDGET.default,
      )
      .addOption(
        new Option('--format <format>', 'the output format')
          .choices(CONTEXT_FORMATS)
          .default('json'),
      )
      .option('--no-check-files', 'do not compare pinned snapshots with the working tree')
      .requiredOption(
        '--whole-workspace',
        'accept that everyone in the workspace reads every project',
      )
      .addHelpText(
        'after',
        '\nExample:\n  handoff-desk context --project launch handoff:launch:schedule@2 --whole-workspace',
      ),
  ).action(async (pins, options) => (await import('./context.ts')).runContext(pins, options));

  addAccessOptions(
    program
      .command('save')
      .description('save sources and handoffs from a file')
      .argument('<file>', 'JSON (one entry or an array) or JSON Lines; - for standard input')
      .addHelpText('after', SAVE_HELP),
  ).action(async (file, options) => (await import('./save.ts')).runSave(file, options));

  addSnapshotCommands(
    program.command('snapshot').description('save files as evidence, and check them against git'),
  );
  addKeyCommands(program.command('key').description('create, list, revoke and rotate keys'));

  addConnectionOptions(
    program.command('mcp').description('run the MCP server for an agent, on stdio'),
  )
    .addHelpText(
      'after',
      `${KEY_HELP}\nAn agent needs a key of its own: the data directory's is never used.`,
    )
    .action(async (options) => (await import('./mcp.ts')).runMcp(options));
}

function addKeyCommands(key: Command): void {
  addAccessOptions(
    key
      .command('create')
      .description('create a key and print it once (owners only)')
      .requiredOption('--actor <name>', 'the actor that its writes are attributed to', parseName)
      .addOption(
        new Option('--scope <scope>', 'its permissions').choices(SCOPES).makeOptionMandatory(),
      ),
  ).action(async (options) => (await import('./keys.ts')).runKeyCreate(options));

  addAccessOptions(
    key.command('list').description('list keys, without their secrets (owners only)'),
  ).action(async (options) => (await import('./keys.ts')).runKeyList(options));

  addAccessOptions(
    key
      .command('revoke')
      .description('revoke a key immediately (owners only)')
      .argument('<id>', 'its credential id, from "key list"', parseName),
  ).action(async (id, options) => (await import('./keys.ts')).runKeyRevoke(id, options));

  addAccessOptions(
    key
      .command('rotate')
      .description('replace the key in the key file, or finish a rotation that was interrupted')
      .option('--operation-id <id>', 'repeating an id never rotates twice', parseName)
      .addOption(
        new Option(
          '--abandon',
          'stop retrying a rotation that the server has not applied',
        ).conflicts('operationId'),
      ),
  ).action(async (options) => (await import('./rotate.ts')).runKeyRotate(options));
}

function collectPins(text: string, previous: Pin[] = []): Pin[] {
  const pin = parsePin(text);
  if (!pin) {
    throw new InvalidArgumentError(
      'Expected a key and its revision, like handoff:launch:schedule@2.',
    );
  }
  return [...previous, pin];
}

function parseName(text: string): string {
  const { error } = nameSchema.safeParse(text);
  if (error) throw new InvalidArgumentError(error.issues[0]?.message ?? '');
  if (findCredentials(text).length > 0) {
    throw new InvalidArgumentError('Expected a name or an id, but received a credential.');
  }
  return text;
}
