import { lazy, useState, type ComponentType, type ReactNode } from 'react';

const loaders: (() => Promise<unknown>)[] = [];

/**
 * Like `React.lazy`, but renders without suspending once `preloadComponents` has loaded it, so that
 * a lazy dialog receives the next key press.
 */
export function lazyWithPreload<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  let loading: Promise<ComponentType<Props>> | undefined;
  const loadOnce = (): Promise<ComponentType<Props>> =>
    (loading ??= load().then((component) => (Loaded = component)));
  // After a failed preload, the component is fetched again on its first render.
  loaders.push(() => loadOnce().catch(() => (loading = undefined)));

  const Suspending = lazy(async () => ({ default: await loadOnce() }));

  return function LazyComponent(props: Props): ReactNode {
    // The type is fixed per mount, because changing it would reset the component's state.
    const [Component] = useState(() => Loaded ?? (Suspending as ComponentType<Props>));
    return <Component {...props} />;
  };
}

/** Loads every lazy component so that it works offline, serially to keep the page responsive. */
export async function preloadComponents(): Promise<void> {
  for (const load of loaders) await load();
}
