import { Command, CommanderError } from 'commander';
import { DeskError, toDeskError } from '#/core/utils/errors.ts';
import { VERSION } from '#/node/version.ts';
import { addApiCommands } from './api-commands.ts';
import { addDataCommands } from './data/commands.ts';
import { addManifestCommands } from './manifest-commands.ts';
import { handleOutputErrors, printFailure } from './output.ts';
import { clearProgress } from './progress.ts';

// Each command imports its handler only when it runs, which keeps start-up fast.
const program = new Command('handoff-desk')
  .description('Review project handoffs between people and AI agents.')
  .version(VERSION)
  .option('--json', 'print one JSON document, errors included')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: () => undefined })
  .exitOverride()
  .addHelpText(
    'after',
    '\nExit status: 0 done, 1 refused or failed, 2 usage error, 3 outcome unknown.',
  );

addDataCommands(program);
addApiCommands(program);
addManifestCommands(program);

handleOutputErrors();
try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) printFailure(toDeskError(error));
  else if (error.exitCode !== 0) printFailure(toUsageError(error), 'usage');
} finally {
  clearProgress();
}

function toUsageError({ code, message }: CommanderError): DeskError {
  const reason = code === 'commander.help' ? 'Name a command.' : message.replace(/^error: /, '');
  return new DeskError('invalid_request', `${reason}\nAdd --help to see the usage.`);
}
