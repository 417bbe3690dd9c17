import { act, render, screen } from '@testing-library/react';
import { Suspense } from 'react';
import { expect, it } from 'vitest';
import { lazyWithPreload, preloadComponents } from './lazy-with-preload.tsx';

const loadComponent = async () => () => <p>Loaded</p>;

it('resumes after suspending without a React error', async () => {
  const { promise, resolve } = Promise.withResolvers<void>();
  const Component = lazyWithPreload(() => promise.then(loadComponent));
  const boundary = (
    <Suspense fallback="Loading">
      <Component />
    </Suspense>
  );
  const { rerender } = await act(async () => render(<div>{boundary}</div>));
  // React reports a conditional `use` only if the page commits while the component is suspended.
  await act(async () => rerender(<div id="updated">{boundary}</div>));
  expect(screen.getByText('Loading')).toBeVisible();
  await act(async () => resolve());
  expect(screen.getByText('Loaded')).toBeVisible();
  expect(console.error).not.toHaveBeenCalled();
});

it('renders synchronously once preloaded', async () => {
  const Component = lazyWithPreload(loadComponent);
  await preloadComponents();
  render(
    <Suspense>
      <Component />
    </Suspense>,
  );
  expect(screen.getByText('Loaded')).toBeVisible();
});
