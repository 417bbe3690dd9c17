import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, globSync, readFileSync, statSync, writeFileSync } from 'node:fs';

// Any other build empties this directory, which invalidates the stamp.
const STAMP_PATH = 'dist/node/.built';

const inputs = globSync('{src,public,scripts}/**')
  .concat('index.html', 'vite.config.ts', 'package.json', 'package-lock.json')
  .filter((path) => statSync(path).isFile())
  .sort();

const hash = createHash('sha256').update(process.env.VITE_API_URL ?? '');
for (const path of inputs) hash.update(path).update(readFileSync(path));
const inputHash = hash.digest('hex');

if (!existsSync(STAMP_PATH) || readFileSync(STAMP_PATH, 'utf8') !== inputHash) {
  console.error('Building Handoff Desk…');
  execSync('npm run --silent build -- --logLevel warn', {
    stdio: ['ignore', process.stderr, process.stderr],
  });
  writeFileSync(STAMP_PATH, inputHash);
}
