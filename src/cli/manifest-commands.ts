import type { Command } from 'commander';

const CREATE_HELP = `
What git ignores or the rules refuse is skipped, and reported on stderr.

  items:  [{"id": "restore-test", "status": "done", "evidence": ["reports/restore.md"]}]
  brief:  {"goal": "…", "completion_criteria": "…", "observed_results": "…",
           "unverified_scope": "…", "canonical_sources": "…", "next_action": "…"}`;

const VERIFY_HELP = `
Exits with 0 when the revision and every file match, even if items remain to do.
Paths that the manifest does not cover are listed, and not checked.
Nothing in the manifest or the directory is run.

  handoff-desk manifest verify manifest.json --dir . --revision "$(git rev-parse HEAD)"`;

export function addManifestCommands(program: Command): void {
  program.commandsGroup('Offline commands:');
  const manifest = program.command('manifest').description('create and verify manifests of files');

  manifest
    .command('create')
    .description("print a manifest of a directory's files")
    .argument('<dir>', 'the directory')
    .requiredOption(
      '--revision <revision>',
      'the revision that the directory is at, such as a commit',
    )
    .option('--items <file>', 'a JSON array of the work, done and to do')
    .option('--brief <file>', 'a JSON object that explains the work')
    .option('--out <file>', 'write the manifest to this file')
    .addHelpText('after', CREATE_HELP)
    .action(async (dir, options) =>
      (await import('./manifest.ts')).runManifestCreate(dir, options),
    );

  manifest
    .command('verify')
    .description('check a directory against a manifest')
    .argument('<file>', 'the manifest, or - for standard input')
    .requiredOption('--dir <dir>', 'your copy of the files')
    .requiredOption('--revision <revision>', 'the revision that you have just read from the source')
    .addHelpText('after', VERIFY_HELP)
    .action(async (file, options) =>
      (await import('./manifest.ts')).runManifestVerify(file, options),
    );
}
