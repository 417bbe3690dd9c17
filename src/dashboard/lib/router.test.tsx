import { act, renderHook } from '@testing-library/react';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { navigate, useThrottledLocation } from './router.ts';
import { useQueryParams } from './urls.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  act(() => void vi.runAllTimers());
  vi.useRealTimers();
});

test('renders a throttled URL immediately, and decodes its query once', () => {
  const { result } = renderHook(() => [useThrottledLocation()[0], useQueryParams().get('q')]);
  act(() => {
    navigate('/sources?q=a', { replace: true });
    navigate('/handoffs?q=%2541', { replace: true });
  });
  expect(result.current).toEqual(['/handoffs', '%41']);
});

test('stays under 100 history writes while a key repeats for 10 seconds', () => {
  const replaceState = vi.spyOn(history, 'replaceState');
  for (let index = 1; index <= 300; index++) {
    navigate(`/handoffs/launch/h${index}`, { replace: true });
    vi.advanceTimersByTime(33);
  }
  vi.runAllTimers();
  expect(location.pathname).toBe('/handoffs/launch/h300');
  expect(replaceState.mock.calls.length).toBeLessThan(100);
});

test('writes a throttled URL before pushing the next history entry', () => {
  const replaceState = vi.spyOn(history, 'replaceState');
  const entryCount = history.length;
  navigate('/handoffs?q=a', { replace: true });
  navigate('/handoffs?q=ab', { replace: true });
  navigate('/settings');
  expect(String(replaceState.mock.lastCall?.[2])).toMatch(/q=ab$/);
  vi.runAllTimers();
  expect([location.pathname, history.length]).toEqual(['/settings', entryCount + 1]);
});

test('discards a throttled URL when the user navigates back', () => {
  navigate('/handoffs?q=a', { replace: true });
  navigate('/handoffs?q=ab', { replace: true });
  window.dispatchEvent(new PopStateEvent('popstate'));
  vi.runAllTimers();
  expect(location.search).toBe('?q=a');
});
