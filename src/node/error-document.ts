import type { NotSaved } from '#/core/api/write.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import type { DeskError } from '#/core/utils/errors.ts';

export interface ErrorDocument {
  error: { code: string; message: string } & Record<string, unknown>;
}

/** Serializes an error for `--json` and the MCP tools. A failed write adds its `outcome`. */
export function toErrorDocument(error: DeskError, outcome?: NotSaved['outcome']): ErrorDocument {
  const fields = { code: error.code, message: error.message, ...(outcome && { outcome }) };
  // `fields` is spread twice, so that it comes first and the server's details cannot override it.
  return maskCredentials({ error: { ...fields, ...error.details, ...fields } });
}
