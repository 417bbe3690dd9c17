import { Command, InvalidArgumentError, Option } from 'commander';

const DEFAULT_SEED = 1;
/** Reserved for validating finished optimizations. Never profile or tune with this seed. */
const HELD_OUT_SEED = 7919;

interface Options {
  only?: string[];
  sizes: number[];
  peer: boolean;
  seed: number;
}

function parseInteger(text: string, min: number): number {
  if (/^\d+$/.test(text) && Number(text) >= min) return Number(text);
  throw new InvalidArgumentError(`"${text}" is not an integer of at least ${min}.`);
}

export function readOptions(scenarios: string[]): Options {
  const parseScenarios = (list: string) => {
    const unknown = list.split(',').find((name) => !scenarios.includes(name));
    if (unknown === undefined) return list.split(',');
    throw new InvalidArgumentError(`"${unknown}" is not one of ${scenarios.join(', ')}.`);
  };
  return new Command('npm run bench --')
    .description('Prints Markdown tables on stdout, and progress on stderr.')
    .option('--only <names>', `some of: ${scenarios.join(', ')}`, parseScenarios)
    .addOption(
      new Option('--sizes <counts>', 'handoffs in the workspace')
        .argParser((list) => list.split(',').map((size) => parseInteger(size, 100)))
        .default([100, 10_000, 100_000]),
    )
    .option('--no-peer', 'leave out Backlog.md')
    .addOption(
      new Option('--seed <seed>', 'a number, or "held-out" for the seed that is never tuned on')
        .argParser((text) => (text === 'held-out' ? HELD_OUT_SEED : parseInteger(text, 0)))
        .default(DEFAULT_SEED),
    )
    .parse()
    .opts<Options>();
}
