import { Option, type Command } from 'commander';
import { addAccessOptions } from './connection-options.ts';
import { createIntegerParser } from './options.ts';

const SAVE_HELP = `
Examples:
  handoff-desk snapshot save snapshot:launch:retry-fix --since main
  handoff-desk snapshot save snapshot:launch:design docs/plan.md src/retry.ts:40-72`;

export function addSnapshotCommands(snapshot: Command): void {
  addCommonOptions(
    snapshot
      .command('save')
      .description('save files of the working tree as one source')
      .argument('<key>', 'snapshot:<project>:<name>')
      .argument('[path...]', 'files, directories, or line ranges such as src/retry.ts:40-72')
      .option('--since <ref>', 'every file that differs from the merge base with this ref')
      .option(
        '--expected-revision <revision>',
        'the current revision, to replace other content',
        createIntegerParser(0, 1e15),
      )
      .addHelpText('after', SAVE_HELP),
  ).action(async (key, paths, options) =>
    (await import('./snapshot.ts')).runSnapshotSave(key, paths, options),
  );

  addCommonOptions(
    snapshot
      .command('check')
      .description('compare snapshots with the working tree; exit 1 if a watched line changed')
      .argument('[key...]', "by default, this repository's snapshots that open handoffs pin"),
  ).action(async (keys, options) =>
    (await import('./snapshot.ts')).runSnapshotCheck(keys, options),
  );

  addCommonOptions(
    snapshot
      .command('sync')
      .description('revise each pinned snapshot whose watched lines a commit has changed')
      .addOption(
        new Option('--watch', 'keep running, and sync after each commit').conflicts('dryRun'),
      )
      .option('--dry-run', 'report what would be revised, and write nothing'),
  ).action(async (options) => (await import('./snapshot.ts')).runSnapshotSync(options));
}

function addCommonOptions(command: Command): Command {
  return addAccessOptions(command.option('--dir <dir>', 'a directory of the repository', '.'));
}
