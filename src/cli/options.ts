import { InvalidArgumentError, Option } from 'commander';

export function createDataOption(): Option {
  return new Option('--data <dir>', "the data directory; by default the operating system's").env(
    'HANDOFF_DESK_DATA',
  );
}

/** Creates an option parser that reports a value outside `min` to `max` as a usage error. */
export function createIntegerParser(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Expected an integer from ${min} to ${max}.`);
  };
}
