import { lazyWithPreload } from '#/dashboard/lib/lazy-with-preload.tsx';

// The handoff list imports these, and its first row must not wait for the snapshot schemas.

export const SnapshotView = lazyWithPreload(
  async () => (await import('./snapshot-view.tsx')).SnapshotView,
);
export const SnapshotDiff = lazyWithPreload(
  async () => (await import('./snapshot-diff.tsx')).SnapshotDiff,
);
export const CheckList = lazyWithPreload(async () => (await import('./check-list.tsx')).CheckList);
export const CheckStatus = lazyWithPreload(
  async () => (await import('./check-status.tsx')).CheckStatus,
);
