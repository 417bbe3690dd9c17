import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { demo } from './scripts/vite/demo.ts';
import { firstRowBudget } from './scripts/vite/first-row-budget.ts';
import { precompress } from './scripts/vite/precompress.ts';

export default defineConfig(({ mode }) => ({
  // Relative asset addresses let one build run under any base path.
  base: './',
  plugins: [
    react(),
    tailwindcss(),
    mode === 'demo' ? demo() : [firstRowBudget({ gzipBytes: 200_000 }), precompress()],
  ],
  worker: { format: 'es' },
  environments: {
    client: {
      build: {
        outDir: mode === 'demo' ? 'dist/demo' : 'dist/dashboard',
        // The Content-Security-Policy allows no data: fonts.
        assetsInlineLimit: 0,
        license: { fileName: 'licenses.md' },
        reportCompressedSize: false,
        // `firstRowBudget` limits the entry chunk by its compressed size instead.
        chunkSizeWarningLimit: Infinity,
      },
    },
    ssr: {
      // One bundle starts several times faster than a tree of modules. Only the driver stays out.
      resolve: { noExternal: true, external: ['pg'] },
      build: {
        outDir: 'dist/node',
        target: 'node26',
        copyPublicDir: false,
        license: { fileName: 'licenses.md' },
        rolldownOptions: {
          input: { 'handoff-desk': 'src/cli/main.ts' },
          // Chunks sit beside the entry, so `../dashboard/` means the same from any of them.
          output: { chunkFileNames: '[name]-[hash].js' },
        },
      },
    },
  },
}));
