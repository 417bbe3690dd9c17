import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // The default reserves one core, which leaves a single worker on a two-core machine.
    maxWorkers: '100%',
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['src/**/*.test.ts'],
          // These files restore what they mock, so they can share a worker and its imports.
          isolate: false,
          setupFiles: ['src/testing/seed-properties.ts'],
        },
      },
      {
        extends: true,
        test: {
          name: 'components',
          include: ['src/**/*.test.tsx'],
          environment: 'jsdom',
          // Node's own localStorage global would hide jsdom's.
          execArgv: ['--no-experimental-webstorage'],
          setupFiles: ['src/testing/component-setup.ts'],
        },
      },
      // These two projects run the built CLI in child processes.
      { extends: true, test: { name: 'process', include: ['e2e/process/*.test.ts'] } },
      { extends: true, test: { name: 'postgres', include: ['e2e/process/postgres/**/*.test.ts'] } },
    ],
  },
});
