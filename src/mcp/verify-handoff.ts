import { resolve } from 'node:path';
import { z } from 'zod';
import { pinSchema, type Pin } from '#/core/api/record.ts';
import { checkPinsCurrent } from '#/core/handoffs/save-checks.ts';
import { verifyManifest } from '#/core/manifests/check.ts';
import { readManifest, revisionSchema } from '#/core/manifests/manifest.ts';
import { readRecords } from '#/core/records/read-records.ts';
import { DeskError, parseInput } from '#/core/utils/errors.ts';
import { isInside, openDirectory, type DiskDirectory } from '#/node/disk-directory.ts';
import { createFileHasher } from '#/node/hash-files.ts';
import { refuseVerification } from '#/node/refuse-verification.ts';
import type { Session } from './session.ts';
import { createJsonResult, READ_ONLY_ANNOTATIONS, type Tool } from './tool.ts';

const inputSchema = z
  .strictObject({
    manifest: z.looseObject({}).optional(),
    pin: pinSchema.optional(),
    folder: z.string().default('.'),
    current_revision: revisionSchema,
  })
  .refine(({ manifest, pin }) => !manifest !== !pin, 'Give either manifest or pin');

export const verifyHandoffTool: Tool = {
  name: 'verify_handoff',
  description:
    "Check files against a handoff-manifest/1, given inline or by pin. folder is under the server's working directory. " +
    'Read current_revision from the real source just now, never from the manifest. ' +
    'Unless verified is true, do not continue. Paths in not_covered were not checked. Runs nothing; a match is no approval.',
  input: inputSchema,
  annotations: READ_ONLY_ANNOTATIONS,
  run: (input, session) =>
    runVerification(input, session).then(createJsonResult, refuseVerification),
};

async function runVerification(input: unknown, session: Session): Promise<object> {
  const { manifest, pin, folder: directory, current_revision } = parseInput(inputSchema, input);
  const root = openConfinedDirectory(directory);
  const value = pin ? await readPinnedValue(pin, session) : manifest;
  const hashFiles = createFileHasher((done, total) =>
    session.reportProgress('Hashing files', done, total),
  );
  return verifyManifest(readManifest(value), current_revision, root, hashFiles);
}

/**
 * Checks `path` before opening it, so that an error does not reveal what exists outside the working
 * directory, and again after resolving symbolic links.
 */
function openConfinedDirectory(path: string): DiskDirectory {
  const workingDirectory = openDirectory('.').path;
  const directory = isInside(workingDirectory, resolve(workingDirectory, path))
    ? openDirectory(path)
    : undefined;
  if (directory && isInside(workingDirectory, directory.path)) return directory;
  throw new DeskError(
    'not_allowed',
    `folder: Expected a path under the server's working directory, ${workingDirectory}.`,
  );
}

async function readPinnedValue(pin: Pin, session: Session): Promise<unknown> {
  const { workspace } = await session.connect();
  const records = await readRecords(workspace, [pin.key], { values: true });
  checkPinsCurrent({ evidence: [pin] }, records);
  return records.get(pin.key)?.value;
}
