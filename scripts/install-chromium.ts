import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findChromium } from './find-chromium.ts';

if (!findChromium(chromium.executablePath())) {
  // As root on Debian, as in a container, the system package also brings the libraries it needs.
  const useApt = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  const command = useApt
    ? 'apt-get update -qq && apt-get install -y -qq chromium'
    : 'npx playwright install chromium';
  execSync(command, { stdio: 'inherit' });
}
