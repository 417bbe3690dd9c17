import type { Pin } from '#/core/api/record.ts';
import type { ContextFormat } from '#/core/context/request.ts';
import { assembleCheckedContext } from '#/node/snapshots/check-context-files.ts';
import { connectToWorkspace, type AccessOptions } from './access.ts';
import { isJsonOutput, printResult, printVerbatim } from './output.ts';

interface ContextOptions extends AccessOptions {
  project: string;
  budget: number;
  format: ContextFormat;
  checkFiles: boolean;
}

export async function runContext(records: Pin[], options: ContextOptions): Promise<void> {
  const { project, budget: byte_budget, format, checkFiles: check_files } = options;
  const { workspace } = await connectToWorkspace(options);
  // Commander requires --whole-workspace, so the user has confirmed the scope.
  const request = {
    project,
    records,
    byte_budget,
    format,
    check_files,
    scope_confirmation: 'whole_workspace',
  };
  const { text, bytes } = await assembleCheckedContext(workspace, request, process.cwd());
  if (isJsonOutput && format !== 'json') printResult({ format, bytes, text }, text);
  else printVerbatim(text);
}
