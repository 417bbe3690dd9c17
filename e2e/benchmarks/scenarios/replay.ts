import { buildJournal } from '#/testing/builders.ts';
import { startCoreOnlyService } from '#/testing/core-only-service.ts';
import { buildAccessEnv } from '../../support/cli.ts';
import { buildMcpConfiguration, connectMcp } from '../../support/mcp-client.ts';
import { startServe } from '../../support/server.ts';
import { openTab } from '../browser/tab.ts';
import { generateWorkspace } from '../data/workspace.ts';
import type { HandoffDesk } from '../products/handoff-desk.ts';
import { createTempDirectory } from '../temp-directory.ts';
import { buildLongestTaskMetric } from './loading.ts';
import { SAMPLES, type Scenario } from './scenario.ts';
import { timeCommand, timeTool, type Validator } from './timing.ts';

/** The service is in memory, in this process. It gives 100 events a page, with no rate limit. */
export const replay: Scenario<HandoffDesk> = async (context) => {
  const { product, dataset, browser, sample, record } = context;
  const journal = buildJournal(generateWorkspace(dataset).writes);
  const service = await startCoreOnlyService({ journal, rateLimitEvery: 0 });
  const env = buildAccessEnv(service.url, service.key);
  const proxy = await startServe({
    args: ['--upstream', service.url, '--data', createTempDirectory()],
  });
  const agent = await connectMcp(buildMcpConfiguration(env));
  const hasAll: Validator = ({ total }) => total === dataset.size;

  try {
    const { loaded } = product.list;
    const url = `${proxy.url}/handoffs#key=${service.key}`;
    const tab = await openTab(browser, { url, firstRow: [['[role=option]']], loaded });
    const task = await tab.getLongestTaskSince(tab.firstRow.rendered);
    await tab.close();
    record({ name: 'Dashboard, first row', unit: 'ms' }, [tab.firstRow.rendered]);
    record({ name: 'Dashboard, fully loaded', unit: 'ms' }, [tab.loaded.rendered]);
    record(buildLongestTaskMetric('after the first row, while replaying'), [task]);

    record({ name: 'The `list` command', unit: 'ms' }, [
      await timeCommand(
        ['list', '--limit', '25'],
        ({ handoffs }) => handoffs[0].summary === product.expected.all.first,
        { env },
      ),
    ]);

    const list = () => timeTool(agent, 'list_project_handoffs', {}, hasAll);
    record({ name: 'MCP listing, first call', unit: 'ms' }, [await list()]);
    record({ name: 'MCP listing, later calls', unit: 'ms' }, await sample(SAMPLES, list));
  } finally {
    await Promise.all([agent.close(), proxy.end(), service.stop()]);
  }
};
