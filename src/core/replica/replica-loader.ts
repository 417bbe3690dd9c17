/**
 * Loads a replica on demand, for the CLI and the MCP server. Unlike the dashboard they do not follow
 * the journal, and they usually need only one project or only the newest handoffs.
 */
import pLimit from 'p-limit';
import type { Workspace } from '#/core/api/workspace.ts';
import { getPinnedKeys } from '#/core/handoffs/backlinks.ts';
import { CORRECTS_PIN } from '#/core/handoffs/correction-index.ts';
import {
  getHandoffPrefix,
  isClosed,
  isListable,
  parseHandoff,
  parseHandoffKey,
} from '#/core/handoffs/handoff.ts';
import { readRecords, readRevision } from '#/core/records/read-records.ts';
import { readRecordPages } from '#/core/records/record-pages.ts';
import { ReplicaSync, type SyncOptions } from './replica-sync.ts';
import { Replica } from './replica.ts';
import type { RowFilter } from './row-filter.ts';
import { RowQuery } from './row-query.ts';
import type { Row } from './row.ts';

const INITIAL_PAGE_SIZE = 50;
const MAX_CONCURRENT_REQUESTS = 16;
/** Above this many originals, searching a whole project is faster than finding where to stop. */
const MAX_CREATION_LOOKUPS = 200;

export interface LoadOptions extends Pick<SyncOptions, 'yieldToMain'> {
  onProgress?: (replica: Replica) => void;
}

/** Returns a current replica that has every handoff of `project`, or of all projects. */
export type ReplicaLoader = (project?: string) => Promise<Replica>;

export interface NewestRows {
  /** Contains the pinned records and the corrections of `rows`, but not those of other rows. */
  replica: Replica;
  rows: Row[];
  /** The number of matching handoffs, or undefined if loading stopped before the last page. */
  total?: number;
}

/**
 * The first call loads only its `project`, because an agent usually works in one. A call for another
 * project loads all of them. Every other call only applies new journal events.
 */
export function createReplicaLoader(workspace: Workspace, options?: LoadOptions): ReplicaLoader {
  let sync: ReplicaSync | undefined;
  const runExclusive = pLimit(1);

  async function loadReplica(requestedProject?: string): Promise<Replica> {
    if (!isListable(requestedProject)) return new Replica(Date.now());
    sync ??= createSync(workspace, requestedProject, options);
    if (sync.options.project && sync.options.project !== requestedProject) {
      sync = createSync(workspace, undefined, options);
    }
    const { replica } = sync;
    const { project } = sync.options;
    await sync.start();
    await sync.loadRest();
    await sync.catchUp();
    if (sync.isOutdated) {
      sync = createSync(workspace, project, options);
      return loadReplica(requestedProject);
    }
    if (project) await loadPinnedRecords(workspace, replica, replica.getProjectRows(project));
    replica.advanceTo(Date.now());
    return replica;
  }

  return (project) => runExclusive(loadReplica, project);
}

/** Loads the newest `limit` handoffs that match `filter`, and stops reading once it has them. */
export async function loadNewestRows(
  unthrottled: Workspace,
  filter: RowFilter,
  { limit = Infinity, ...options }: LoadOptions & { limit?: number } = {},
): Promise<NewestRows> {
  const { project } = filter;
  const workspace = limitConcurrency(unthrottled);
  const sync = createSync(workspace, project, options);
  const { replica } = sync;
  if (!isListable(project)) return { replica, rows: [], total: 0 };
  // Sources are fetched by key instead of listed, so a pinned key that stays unknown is missing.
  replica.markComplete();
  await sync.start();
  const firstRows = replica.newestRows.read();
  const initialSequence = firstRows[0]?.sequence;
  const before = firstRows.at(-1)?.sequence;
  await loadPinnedRecords(workspace, replica, firstRows);

  // Below `minSequence`, the replica has only the handoffs that were loaded as pins or corrections.
  let minSequence = Infinity;
  const getRows = (rowFilter: RowFilter): Row[] =>
    new RowQuery(replica, rowFilter).read().filter(({ sequence }) => sequence >= minSequence);

  const query = new RowQuery(replica, filter);
  const prefix = getHandoffPrefix(project);
  const pageSize = limit < Infinity ? INITIAL_PAGE_SIZE : undefined;
  for await (const page of readRecordPages(workspace, { prefix, before, limit: pageSize })) {
    await options.yieldToMain?.();
    replica.put(...page.records);
    const pageRows = page.records.flatMap(({ key }) => replica.rows.get(key) ?? []);
    await loadPinnedRecords(workspace, replica, pageRows);
    options.onProgress?.(replica);
    minSequence = page.next_cursor ?? 0;
    const firstExcluded = query.read()[limit];
    if (firstExcluded && firstExcluded.sequence >= minSequence) break;
  }

  async function loadOlderCorrections(): Promise<void> {
    if (minSequence === 0) return;
    const listed = getRows(filter).slice(0, limit);
    // A correction flags its open original, which can then match an attention filter.
    const lastSequence = listed[limit - 1]?.sequence ?? minSequence;
    const candidates = getRows({ ...filter, attention: undefined }).filter(
      ({ sequence, handoff }) => sequence >= lastSequence && !isClosed(handoff),
    );
    await loadCorrections(workspace, replica, new Set([...listed, ...candidates]), minSequence);
  }

  await loadOlderCorrections();
  // A record that is written between two pages moves to the first page, so only the journal has it.
  await sync.catchUp();
  if (sync.isOutdated) return loadNewestRows(unthrottled, filter, { limit, ...options });
  const updatedRows = getRows({ project }).filter((row) => row.sequence > (initialSequence ?? 0));
  if (updatedRows.length > 0) {
    await loadPinnedRecords(workspace, replica, updatedRows);
    await loadOlderCorrections();
  }

  const rows = getRows(filter);
  return {
    replica,
    rows: rows.slice(0, limit),
    total: minSequence === 0 ? rows.length : undefined,
  };
}

function createSync(workspace: Workspace, project?: string, options?: LoadOptions): ReplicaSync {
  const sync: ReplicaSync = new ReplicaSync(workspace, {
    project,
    yieldToMain: options?.yieldToMain,
    onPage: () => options?.onProgress?.(sync.replica),
  });
  return sync;
}

function limitConcurrency(workspace: Workspace): Workspace {
  const enqueue = pLimit(MAX_CONCURRENT_REQUESTS);
  return { ...workspace, call: (...request) => enqueue(() => workspace.call(...request)) };
}

/** Loads the records that the open handoffs among `rows` pin and that `replica` lacks. */
async function loadPinnedRecords(
  workspace: Workspace,
  replica: Replica,
  rows: readonly Row[],
): Promise<void> {
  const keys = rows
    .flatMap(({ handoff }) => (handoff && !isClosed(handoff) ? getPinnedKeys(handoff) : []))
    .filter((key) => !replica.revisions.get(key));
  // Only handoffs need their values: without one, a handoff would be flagged as malformed.
  const groups = Map.groupBy(keys, (key) => Boolean(parseHandoffKey(key)));
  await Promise.all(
    groups.entries().map(async ([isHandoff, groupKeys]) => {
      const records = await readRecords(workspace, groupKeys, { values: isHandoff });
      for (const record of records.values()) replica.put(record);
    }),
  );
}

/**
 * Loads the corrections of `originals` whose sequence is below `before`. A correction is in its
 * original's project and is newer than the original's first revision, which bounds the search.
 */
async function loadCorrections(
  workspace: Workspace,
  replica: Replica,
  originals: Iterable<Row>,
  before: number,
): Promise<void> {
  const revised = [...originals].filter(({ revision }) => revision > 1);
  const rowsByProject = Map.groupBy(revised, ({ project }) => project);
  await Promise.all(
    rowsByProject.entries().map(async ([project, rows]) => {
      const downTo = await findCreationSequence(workspace, rows);
      if (downTo >= before) return;
      const keys = new Set<string | undefined>(rows.map(({ key }) => key));
      const query = { prefix: getHandoffPrefix(project), containing: CORRECTS_PIN, before, downTo };
      for await (const { records } of readRecordPages(workspace, query)) {
        for (const record of records) {
          if (keys.has(parseHandoff(record)?.corrects?.key)) replica.put(record);
        }
      }
    }),
  );
}

/** Returns a lower bound on the sequences at which `rows` were created. */
async function findCreationSequence(workspace: Workspace, rows: readonly Row[]): Promise<number> {
  if (rows.length > MAX_CREATION_LOOKUPS) return 0;
  const requests = rows.map(({ key }) => readRevision(workspace, { key, revision: 1 }));
  return Math.min(...(await Promise.all(requests)).map((event) => event?.sequence ?? 0));
}
