import { createReadStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { addAbortSignal } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { isJsonOutput, printFailure, printResult } from '#/cli/output.ts';
import { showProgress } from '#/cli/progress.ts';
import { escapeForTerminal } from '#/cli/terminal-text.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import { createFileError } from '#/node/files.ts';
import type { Store, StoredEvent, StoredWorkspace } from '#/server/db/store.ts';
import { readEvents, truncateToPage } from '#/server/pages.ts';
import { createWorkspace, findWorkspace } from '#/server/workspaces.ts';
import { getOwnerName, withExistingStore, withStore, type DataOptions } from './data-context.ts';
import { runInterruptibly } from './interrupt.ts';
import { readJournal, writeJournal } from './journal-file.ts';
import { createFileAtomically } from './output-file.ts';
import { printOwnerKey, saveFirstOwnerKey } from './workspaces.ts';

const EXPORT_PAGE_SIZE = 1000;

export async function runWorkspaceExport(
  id: string,
  { output, ...options }: DataOptions & { output?: string },
): Promise<void> {
  if (isJsonOutput && !output) {
    const message = 'An export is many JSON documents, so --json needs --output.';
    return printFailure(new DeskError('invalid_request', message), 'usage');
  }
  await withExistingStore(options, async ({ store }) => {
    const workspace = await findWorkspace(store, id);
    const { name, sample, watermark: events } = workspace;
    const text = writeJournal({ name, sample, events }, readJournalPages(store, workspace));
    if (!output) return pipeline(text, escapeChunks, process.stdout, { end: false });
    await runInterruptibly((signal) =>
      createFileAtomically(output, (tempPath) =>
        writeFile(tempPath, escapeChunks(text), { mode: 0o600, flush: true, signal }),
      ),
    );
    printResult({ file: output, events }, `Wrote ${pluralize(events, 'event')} to ${output}`);
  });
}

/** The journal is append-only, so the pages up to `watermark` form a consistent snapshot. */
async function* readJournalPages(store: Store, { workspace_id, watermark }: StoredWorkspace) {
  let lastEvent: StoredEvent | undefined;
  for (let exportedCount = 0; exportedCount < watermark;) {
    const page = await store.read(workspace_id, async (snapshot) => {
      if (!(await snapshot.getWorkspace())) {
        throw new DeskError('not_found', 'The workspace was deleted during the export.');
      }
      if (
        lastEvent &&
        !isJsonEqual(lastEvent, (await snapshot.listEvents(exportedCount - 1, 1))[0])
      ) {
        throw new DeskError(
          'unavailable',
          'A backup was restored during the export. Run it again.',
        );
      }
      const limit = Math.min(EXPORT_PAGE_SIZE, watermark - exportedCount);
      const events = await snapshot.listEvents(exportedCount, limit);
      for (let index = 0; index < limit; index++) {
        const expected = exportedCount + index + 1;
        if (events[index]?.sequence === expected) continue;
        const message = `The database is damaged: event ${expected} of ${watermark} is missing.`;
        throw new DeskError('unavailable', message);
      }
      const pageEvents = truncateToPage(events);
      lastEvent = pageEvents.at(-1);
      return readEvents(snapshot, pageEvents);
    });
    exportedCount += page.length;
    showProgress('Exporting events', exportedCount, watermark);
    yield page.map((event) => `${JSON.stringify(event)}\n`).join('');
  }
}

async function* escapeChunks(chunks: AsyncIterable<string>) {
  for await (const chunk of chunks) yield escapeForTerminal(chunk);
}

export function runWorkspaceImport(path: string, options: DataOptions): Promise<void> {
  return runInterruptibly((signal) => importJournal(readChunks(path, signal), options));
}

async function importJournal(
  bytes: AsyncIterable<Uint8Array>,
  options: DataOptions,
): Promise<void> {
  const { name, sample, events, journal } = await readJournal(bytes);
  async function* withProgress() {
    for await (const event of journal) {
      showProgress('Importing events', event.sequence, events);
      yield event;
    }
  }
  await withStore(options, async (data) => {
    const newWorkspace = { name, sample, actor: getOwnerName(options), journal: withProgress() };
    const owner = await createWorkspace(data.store, newWorkspace);
    await printOwnerKey(data, owner);
    await saveFirstOwnerKey(data, owner);
  });
}

async function* readChunks(path: string, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  try {
    yield* addAbortSignal(signal, path === '-' ? process.stdin : createReadStream(path));
  } catch (error) {
    throw createFileError('read', path, error);
  }
}
