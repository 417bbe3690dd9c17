import { Option, type Command } from 'commander';
import { createDataOption, createIntegerParser } from './options.ts';

export const KEY_HELP = `
The key comes from --key-file, or else from RSI_DATABASE_KEY; it is never an argument.`;
const OWNER_KEY_HELP = `${KEY_HELP}
With neither a key nor a URL, the data directory's owner key is used.`;

export function addConnectionOptions(command: Command): Command {
  return command
    .optionsGroup('Connection:')
    .addOption(createDataOption())
    .addOption(
      new Option('--url <url>', 'the service; by default where "serve" last ran').env(
        'HANDOFF_DESK_URL',
      ),
    )
    .addOption(
      new Option('--key-file <file>', 'a file that contains the key').env('HANDOFF_DESK_KEY_FILE'),
    )
    .option(
      '--timeout <seconds>',
      'the timeout of each request (default: 15)',
      createIntegerParser(1, 3600),
    );
}

export function addAccessOptions(command: Command): Command {
  return addConnectionOptions(command).addHelpText('after', OWNER_KEY_HELP);
}
