import { defineConfig, type OxlintOverride } from 'oxlint';

const TESTS = ['**/*.test.{ts,tsx}', 'src/testing/**', 'e2e/**'];

/** In each list, a directory may import itself and the directories before it. */
const CORE = [
  'utils',
  'credentials',
  'api',
  'records',
  'handoffs',
  'writes',
  'context',
  'manifests',
  'snapshots',
  'replica',
].map((name) => `core/${name}`);
const FEATURES = [
  'auth',
  'handoffs',
  'manifests',
  'snapshots',
  'records',
  'outbox',
  'drafts',
  'sources',
  'verify',
  'triage',
  'handoff-editor',
  'context',
  'activity',
  'settings',
].map((name) => `dashboard/features/${name}`);
const DASHBOARD = [
  'dashboard/{lib,hooks,stores}',
  'dashboard/components',
  ...FEATURES,
  'dashboard/app',
];

const BROWSER_LAYERS = [...CORE, ...DASHBOARD];

/** What each directory of `src` may import besides itself. */
const ALLOWED_IMPORTS: Record<string, string[]> = {
  ...Object.fromEntries(
    BROWSER_LAYERS.map((name, index) => [name, BROWSER_LAYERS.slice(0, index)]),
  ),
  server: ['core'],
  mocks: ['core', 'server', 'dashboard'],
  node: ['core'],
  mcp: ['core', 'node'],
  cli: ['core', 'node', 'mcp', 'server', 'mocks/sample'],
};
const NODE_DIRECTORIES = ['server', 'node', 'mcp', 'cli'];

function restrictImports(directory: string, allowed: string[]): OxlintOverride {
  const patterns = [
    { group: ['../**'], message: 'Import from another directory through #/.' },
    {
      group: ['#/**', ...[directory, ...allowed].map((path) => `!#/${path}/**`)],
      message: `${directory} may not import this. See ALLOWED_IMPORTS in oxlint.config.ts.`,
    },
  ];
  return {
    files: [`src/${directory}/**`],
    excludeFiles: TESTS,
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'import/no-nodejs-modules': NODE_DIRECTORIES.includes(directory) ? 'off' : 'error',
    },
  };
}

export default defineConfig({
  plugins: ['typescript', 'import', 'oxc'],
  categories: { correctness: 'error' },
  options: { reportUnusedDisableDirectives: 'error' },
  rules: {
    eqeqeq: 'error',
    'import/no-cycle': ['error', { ignoreTypes: false }],
    'no-empty': 'error',
    'no-useless-rename': 'error',
    'object-shorthand': 'error',
    'no-unused-vars': ['error', { ignoreRestSiblings: true }],
    'prefer-const': 'error',
    'typescript/ban-ts-comment': 'error',
    'typescript/no-explicit-any': 'error',
    // Applies to tests too: a property test whose `fc.assert` is not awaited cannot fail.
    'typescript/no-floating-promises': 'error',
    // `void` marks a discarded result, and a `Promise.all` may contain `undefined`.
    'typescript/no-meaningless-void-operator': 'off',
    'typescript/await-thenable': 'off',
    // Spreading a string is how this code iterates code points.
    'typescript/no-misused-spread': 'off',
    // Reports every callback that an interface declares with method syntax.
    'typescript/unbound-method': 'off',
  },
  overrides: [
    {
      files: ['src/**'],
      rules: { 'no-restricted-imports': ['error', { patterns: [{ group: ['**/e2e/**'] }] }] },
    },
    {
      files: [...TESTS, 'scripts/**'],
      rules: {
        'typescript/require-array-sort-compare': 'off',
        'typescript/restrict-template-expressions': 'off',
      },
    },
    {
      files: ['src/**/*.{ts,tsx}'],
      excludeFiles: TESTS,
      rules: {
        'typescript/explicit-module-boundary-types': 'error',
        'typescript/no-non-null-assertion': 'error',
        'typescript/switch-exhaustiveness-check': [
          'error',
          { considerDefaultExhaustiveForUnions: true },
        ],
      },
    },
    {
      files: ['src/{dashboard,mocks}/**/*.{ts,tsx}'],
      plugins: ['react'],
      rules: {
        // TypeScript tuples of elements are not rendered as lists, and React reports real cases.
        'react/jsx-key': 'off',
        'react/rules-of-hooks': 'error',
        'react/exhaustive-deps': 'error',
        // These are requirements of React Compiler, which the build does not use.
        'react/purity': 'off',
        'react/refs': 'off',
        'react/set-state-in-effect': 'off',
      },
    },
    ...Object.entries(ALLOWED_IMPORTS).map((entry) => restrictImports(...entry)),
  ],
});
