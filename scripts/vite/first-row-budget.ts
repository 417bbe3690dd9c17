import { gzipSync } from 'node:zlib';
import type { Plugin, Rolldown } from 'vite';

/** Fails the build if the entry chunk and its static imports exceed `gzipBytes`. */
export function firstRowBudget({ gzipBytes }: { gzipBytes: number }): Plugin {
  return {
    name: 'first-row-budget',
    applyToEnvironment: ({ name }) => name === 'client',
    writeBundle(_options, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
      const initialChunks = new Set<Rolldown.OutputChunk>(chunks.filter((chunk) => chunk.isEntry));
      for (const { imports } of initialChunks) {
        for (const chunk of chunks) if (imports.includes(chunk.fileName)) initialChunks.add(chunk);
      }
      const size = [...initialChunks].reduce((sum, { code }) => sum + gzipSync(code).length, 0);
      const report = `JavaScript before the first row: ${size} of ${gzipBytes} bytes (gzip)`;
      if (size > gzipBytes) this.error(report);
      this.info(report);
    },
  };
}
