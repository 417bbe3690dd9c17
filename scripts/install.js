// Plain JavaScript, so that an older Node reaches the version check.
import '../src/node/check-node-version.js';
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const STAMP_PATH = 'node_modules/.installed';

const lockFileHash = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');

if (!existsSync(STAMP_PATH) || readFileSync(STAMP_PATH, 'utf8') !== lockFileHash) {
  console.error('Installing dependencies…');
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error', {
    stdio: ['ignore', process.stderr, process.stderr],
  });
  writeFileSync(STAMP_PATH, lockFileHash);
}
