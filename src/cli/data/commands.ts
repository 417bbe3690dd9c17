import { InvalidArgumentError, Option, type Command } from 'commander';
import { createDataOption, createIntegerParser } from '#/cli/options.ts';
import { DEFAULT_HOST, DEFAULT_PORT } from '#/node/server-url.ts';

const STORE_HELP = `
The store is SQLite in the data directory, or PostgreSQL if HANDOFF_DESK_DATABASE_URL is set.`;

export function addDataCommands(program: Command): void {
  program.commandsGroup('Server and database commands:');

  addDataCommand(program, 'serve', 'serve the dashboard and the API')
    .option(
      '--port <port>',
      'the port; 0 selects a free one',
      createIntegerParser(0, 65535),
      DEFAULT_PORT,
    )
    .option(
      '--host <address>',
      'the address to listen on; 0.0.0.0 is all interfaces',
      parseHost,
      DEFAULT_HOST,
    )
    .option('--base-path <path>', 'serve below this path, behind a proxy', parseBasePath, '/')
    .option('--sample', 'add a second workspace with sample handoffs')
    .option('--no-open', 'do not open the browser')
    .option('--log-requests', 'log one line per request to stderr, with no key or content')
    .option('--upstream <url>', 'use no database, and forward the API to this workspace service')
    .action(async (options) => (await import('./serve.ts')).runServe(options));

  addDataCommand(program, 'link', "print a sign-in link with the data directory's owner key")
    .option('--sample', 'for the sample workspace')
    .action(async (options) => (await import('./link.ts')).runLink(options));

  addDataCommand(
    program,
    'backup <file>',
    'copy the SQLite database to a new file, also while serving',
  ).action(async (file, options) =>
    (await import('./database-backup.ts')).runBackup(file, options),
  );

  addDataCommand(
    program,
    'restore <file>',
    'replace the SQLite database with a backup, also while serving',
  ).action(async (file, options) =>
    (await import('./database-backup.ts')).runRestore(file, options),
  );

  const workspace = program
    .command('workspace')
    .description('create, list, recover, export and import workspaces');

  addDataCommand(workspace, 'create <name>', 'create a workspace and print its owner key')
    .addOption(createActorOption())
    .action(async (name, options) =>
      (await import('./workspaces.ts')).runWorkspaceCreate(name, options),
    );

  addDataCommand(workspace, 'list', 'list the workspaces').action(async (options) =>
    (await import('./workspaces.ts')).runWorkspaceList(options),
  );

  addDataCommand(workspace, 'recover <id>', 'print a new owner key, for when the last one is lost')
    .addOption(createActorOption())
    .action(async (id, options) =>
      (await import('./workspaces.ts')).runWorkspaceRecover(id, options),
    );

  addDataCommand(workspace, 'export <id>', 'print the whole journal as JSON Lines, without any key')
    .option('--output <file>', 'write it to a new file that only you can read')
    .action(async (id, options) =>
      (await import('./export-import.ts')).runWorkspaceExport(id, options),
    );

  addDataCommand(
    workspace,
    'import <file>',
    'create a workspace from an export; - for standard input',
  )
    .addOption(createActorOption())
    .action(async (file, options) =>
      (await import('./export-import.ts')).runWorkspaceImport(file, options),
    );
}

function addDataCommand(parent: Command, usage: string, description: string): Command {
  return parent
    .command(usage)
    .description(description)
    .addOption(createDataOption())
    .addHelpText('after', STORE_HELP);
}

function createActorOption(): Option {
  return new Option('--actor <name>', 'the actor of the owner key; by default your login name');
}

// Node listens on all interfaces if the host is empty, as it is when a shell variable is unset.
function parseHost(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError('Expected an address, like 127.0.0.1.');
}

function parseBasePath(text: string): string {
  const segments = text.split('/').filter(Boolean);
  if (segments.every((segment) => /^[\w~-][\w.~-]*$/.test(segment))) {
    return `/${segments.map((segment) => `${segment}/`).join('')}`;
  }
  throw new InvalidArgumentError('Use letters, digits and - _ . ~, like /team/handoffs/.');
}
