/**
 * wouter's browser location, with one addition: `replace` navigations are throttled. Typing in a
 * search box or holding `j` replaces the URL on every key press, and Safari throws after 100 history
 * writes in 10 seconds. Components see a throttled URL immediately, so controlled inputs never lag.
 */
import { navigate as updateHistory, usePathname, useSearch } from 'wouter/use-browser-location';
import { create } from 'zustand';
import { throttle } from './scheduling.ts';

const MIN_REPLACE_INTERVAL_MS = 110;

const useRouterStore = create<{ pendingUrl?: URL }>(() => ({}));

function clearPendingUrl(): void {
  useRouterStore.setState({ pendingUrl: undefined });
}

function flushPendingUrl(): void {
  const { pendingUrl } = useRouterStore.getState();
  if (pendingUrl) updateHistory(pendingUrl, { replace: true });
  clearPendingUrl();
}

const scheduleFlush = throttle(flushPendingUrl, MIN_REPLACE_INTERVAL_MS);
window.addEventListener('popstate', clearPendingUrl);
document.addEventListener('visibilitychange', flushPendingUrl);

export function navigate(to: string, { replace = false } = {}): void {
  if (replace) {
    useRouterStore.setState({ pendingUrl: new URL(to, location.href) });
    scheduleFlush();
  } else {
    flushPendingUrl();
    updateHistory(to);
  }
}

/** The `hook` prop of wouter's `Router`. */
export function useThrottledLocation(): [string, typeof navigate] {
  const pathname = usePathname();
  return [useRouterStore(({ pendingUrl }) => pendingUrl?.pathname ?? pathname), navigate];
}

/** Returns the query string undecoded. wouter's `useSearchParams` decodes `%25` twice. */
export function useRawSearch(): string {
  const search = useSearch();
  return useRouterStore(({ pendingUrl }) => pendingUrl?.search ?? search);
}

/** The path at which the page was loaded. */
export const INITIAL_PATH = location.pathname;
