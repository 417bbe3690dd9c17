import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const EXECUTABLE_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** Returns `CHROMIUM_PATH` if set, else `playwrightPath` if it exists, else a browser on the PATH. */
export function findChromium(playwrightPath: string): string | undefined {
  const directories = (process.env.PATH ?? '').split(delimiter);
  const candidates = directories.flatMap((directory) =>
    EXECUTABLE_NAMES.map((name) => join(directory, name)),
  );
  return process.env.CHROMIUM_PATH ?? [playwrightPath, ...candidates].find(existsSync);
}
