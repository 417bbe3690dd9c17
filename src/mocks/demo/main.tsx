import '#/dashboard/app/no-eval.ts';
import './demo.css';
import { setupWorker } from 'msw/browser';
import { createRoot } from 'react-dom/client';
import { BASE_URL } from '#/dashboard/lib/base-urls.ts';
import { getStoredKey } from '#/dashboard/lib/session/key-storage.ts';
import { Faults } from '#/mocks/faults.ts';
import { createMockHandlers } from '#/mocks/handlers.ts';
import { DemoBackend } from './demo-backend.ts';
import { DemoBar } from './demo-bar.tsx';

async function start(): Promise<void> {
  const backend = new DemoBackend();
  const faults = new Faults();
  await setupWorker(...createMockHandlers(backend, faults)).start({
    serviceWorker: { url: new URL('mockServiceWorker.js', BASE_URL).href },
    onUnhandledFrame: 'bypass',
    quiet: true,
  });

  // Browsers terminate a background tab's service worker, and its replacement has no clients.
  document.addEventListener('visibilitychange', () => {
    navigator.serviceWorker?.controller?.postMessage('MOCK_ACTIVATE');
  });

  const key = await backend.getOwnerKey();
  if (!getStoredKey() && !location.hash.includes('key=')) {
    history.replaceState(history.state, '', `${location.pathname}${location.search}#key=${key}`);
  }
  await import('#/dashboard/app/main.tsx');

  const host = document.createElement('div');
  document.body.prepend(host);
  createRoot(host).render(<DemoBar backend={backend} faults={faults} />);
}

start().catch((error: unknown) => {
  document.body.textContent = `The demo could not start. It needs service workers and site data to be allowed. ${String(error)}`;
});
