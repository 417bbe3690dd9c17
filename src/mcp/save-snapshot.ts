import { saveSnapshot, saveSnapshotInputSchema } from '#/node/snapshots/save-snapshot.ts';
import { createErrorResult, createJsonResult, WRITE_ANNOTATIONS, type Tool } from './tool.ts';

export const saveSnapshotTool: Tool = {
  name: 'save_snapshot',
  description:
    'Save files of the working directory as one source, to pin as evidence in a handoff. Use this instead of retyping files. ' +
    'Give paths (files, directories, or ranges like src/retry.ts:40-72), or since (a git ref) for everything that you changed. ' +
    'Later changes to those lines flag the handoff. Returns the key and revision to pin, and any file whose content was omitted. ' +
    'Saving the same files again writes nothing, so a retry is safe.',
  input: saveSnapshotInputSchema,
  annotations: WRITE_ANNOTATIONS,
  async run(input, session) {
    const { workspace } = await session.connect();
    const result = await saveSnapshot(workspace, input, process.cwd());
    if (result.outcome === 'saved') return createJsonResult(result.receipt);
    return createErrorResult(result.error, result.outcome);
  },
};
