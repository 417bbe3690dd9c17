import type { HandoffDesk } from '../products/handoff-desk.ts';
import { cli, data } from './cli.ts';
import { budget, bulk, form, picker } from './editing.ts';
import { hashing } from './hashing.ts';
import { filter, open, search, write } from './list.ts';
import { load, size, throttled } from './loading.ts';
import { mcp } from './mcp.ts';
import { activity, diff, history, keys } from './reading.ts';
import { replay } from './replay.ts';
import type { Scenario } from './scenario.ts';
import { creates, memory, waiters } from './server.ts';
import { snapshots } from './snapshots.ts';

export type Step<Run> = { name: string; section: string; run: Run };

const defineSection = <Run>(title: string, scenarios: Record<string, Run>): Step<Run>[] =>
  Object.entries(scenarios).map(([name, run]) => ({ name, section: title, run }));

/** For both products. `creates` comes last, because it leaves the workspace larger. */
export const SIDE_BY_SIDE = defineSection<Scenario>('Side by side', {
  load,
  throttled,
  size,
  search,
  filter,
  open,
  write,
  memory,
  creates,
});

/** For Handoff Desk alone, on a fresh copy of the data. */
export const FEATURES = [
  // The first two need the list as it was seeded. The others add records.
  ...defineSection<Scenario<HandoffDesk>>('Dashboard', {
    keys,
    waiters,
    activity,
    form,
    picker,
    budget,
    bulk,
    diff,
    history,
  }),
  ...defineSection('MCP tools', { mcp }),
  ...defineSection('Commands, from start to exit', { cli, data }),
  ...defineSection('Journal replay on a service with only the core routes', { replay }),
  ...defineSection('Snapshots', { snapshots }),
];

/** These do not depend on the workspace size, so they run once, with the smallest dataset. */
export const UNSIZED = defineSection('Hashing', { hashing });
