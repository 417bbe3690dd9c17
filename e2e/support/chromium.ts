import { chromium } from '@playwright/test';
import { findChromium } from '../../scripts/find-chromium.ts';

const PLAIN_HTTP_HOST = 'desk.test';

/** Returns `url` under a host name that resolves to loopback but is not a secure context. */
export const toPlainHttpUrl = (url: string) => url.replace('127.0.0.1', PLAIN_HTTP_HOST);

export const chromiumOptions = {
  executablePath: findChromium(chromium.executablePath()),
  args: [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-quic',
    '--no-proxy-server',
    `--host-resolver-rules=MAP ${PLAIN_HTTP_HOST} 127.0.0.1`,
  ],
};
