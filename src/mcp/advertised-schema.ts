import type { StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import { z } from 'zod';

/**
 * Advertises `schema` without enforcing it, because the SDK's validation errors have a different
 * format from ours.
 */
export function createAdvertisedSchema(schema: z.ZodType): StandardSchemaWithJSON {
  const toJsonSchema = (): Record<string, unknown> => {
    const { $schema, ...result } = z.toJSONSchema(schema, {
      io: 'input',
      override: ({ jsonSchema }) => removeRedundantKeywords(jsonSchema),
    });
    return result;
  };
  return {
    '~standard': {
      version: 1,
      vendor: 'handoff-desk',
      validate: (value) => ({ value }),
      jsonSchema: { input: toJsonSchema, output: toJsonSchema },
    },
  };
}

/** Removes keywords that cost an agent tokens without adding information. */
function removeRedundantKeywords(jsonSchema: z.core.JSONSchema.BaseSchema): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.format) delete jsonSchema.pattern;
  // `contributed_by` is accepted for compatibility with existing agents, but ignored.
  delete jsonSchema.properties?.contributed_by;
}
