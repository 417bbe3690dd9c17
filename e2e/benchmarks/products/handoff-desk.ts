import { createHash } from 'node:crypto';
import { cp, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createClient } from '#/core/api/client.ts';
import { generateRequestId } from '#/core/api/ids.ts';
import { buildAuthHeaders, ROUTES } from '#/core/api/wire.ts';
import { formatHandoffKey, type Handoff } from '#/core/handoffs/handoff.ts';
import { buildJournal, createTestApi } from '#/testing/builders.ts';
import { startServer } from '../../support/server.ts';
import type { ApiRequest, DomCondition } from '../browser/probe.ts';
import {
  computeExpectedResults,
  getLeadPhrase,
  type ExpectedResults,
  type Listing,
} from '../data/expected-results.ts';
import { generateWorkspace, type Dataset } from '../data/workspace.ts';
import { createTempDirectory, getCachedDirectory } from '../temp-directory.ts';
import type { Product } from './product.ts';

const FIRST_ROW = '[role=option][aria-posinset="1"]';

export type HandoffDesk = Awaited<ReturnType<typeof startHandoffDesk>>;

/** Returns a cache key over the generator, the schema and the date, since expiries are relative. */
async function computeDataVersion(): Promise<string> {
  const generator = (await readdir('e2e/benchmarks/data')).map(
    (file) => `e2e/benchmarks/data/${file}`,
  );
  const hash = createHash('sha256').update(new Date().toDateString());
  for (const file of [...generator, 'src/server/db/schema.ts']) {
    hash.update(await readFile(file));
  }
  return hash.digest('hex').slice(0, 8);
}

async function seedDatabase(directory: string, dataset: Dataset): Promise<void> {
  const generated = generateWorkspace(dataset);
  const server = await startServer({ dataDir: directory });
  const { key } = await server
    .createWorkspace({
      name: 'Benchmark',
      actor: 'reviewer',
      journal: buildJournal(generated.writes),
    })
    .finally(() => server.stop());
  const seeded = JSON.stringify({ key, expected: computeExpectedResults(generated) });
  await writeFile(join(directory, 'seeded.json'), seeded);
}

/** Starts the built server on a copy of the seeded database, so that runs are independent. */
export async function startHandoffDesk(dataset: Dataset) {
  const name = `desk-seed-${dataset.seed}-size-${dataset.size}`;
  const seeded = await getCachedDirectory(name, await computeDataVersion(), (to) =>
    seedDatabase(to, dataset),
  );
  const dataDir = createTempDirectory();
  await cp(seeded, dataDir, { recursive: true });
  const { key, expected }: { key: string; expected: ExpectedResults } = JSON.parse(
    await readFile(join(dataDir, 'seeded.json'), 'utf8'),
  );
  const { url, getPid, stop } = await startServer({ dataDir });
  const client = createClient({ url, key });
  const api = createTestApi(client);

  const buildCommand = (handoff: Handoff, expected_revision: number): ApiRequest => ({
    path: ROUTES.command.path,
    method: 'POST',
    headers: buildAuthHeaders(key),
    body: {
      key: formatHandoffKey(handoff),
      value: { ...handoff, contributed_by: 'reviewer' },
      expected_revision,
      request_id: generateRequestId(),
    },
  });
  const getListConditions = ({ count, first }: Listing): DomCondition[] => [
    [`[data-count="${count}"]`],
    ...(first ? [[FIRST_ROW, first] satisfies DomCondition] : []),
  ];

  const product: Product = {
    url,
    pid: getPid(),
    expected,
    list: {
      url: `${url}/handoffs#key=${key}`,
      firstRow: [[FIRST_ROW, expected.all.first]],
      loaded: [['[data-loaded=true]'], ...getListConditions(expected.all)],
    },
    searchBoxSelector: 'input[aria-label="Search handoffs"]',
    projectSelector: 'select[aria-label=Project]',
    getRowSelector: (handoff) => `[role=option][data-key="${formatHandoffKey(handoff)}"]`,
    getListConditions,
    getSearchConditions: getListConditions,
    getDetailConditions: (handoff) => [
      ['article h2', handoff.summary],
      ['article strong', getLeadPhrase(handoff)],
    ],
    async buildRetitleRequest(summary) {
      const newest = expected.newest[0]!;
      return buildCommand(
        { ...newest, summary },
        (await api.read(formatHandoffKey(newest)))!.revision,
      );
    },
    buildCreateRequest: (handoff) => buildCommand(handoff, 0),
    countStored: api.watermark,
    stop,
  };
  return { ...product, key, dataDir, client, api };
}
