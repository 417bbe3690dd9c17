import { z } from 'zod';
import { nameSchema } from '#/core/api/record.ts';
import { parseInput } from '#/core/utils/errors.ts';
import { createErrorResult, createJsonResult, type Tool } from './tool.ts';

const inputSchema = z.strictObject({ confirmation: z.literal('rotate'), operation_id: nameSchema });

export const rotateCredentialTool: Tool = {
  name: 'rotate_credential',
  description:
    "Replace this server's own key and revoke the old one, only when your operator asks. No key is shown, and the other " +
    'tools keep working. Repeating an operation_id never rotates twice.',
  input: inputSchema,
  annotations: {
    readOnlyHint: false,
    destructiveHint: true,
    idempotentHint: true,
    openWorldHint: false,
  },
  async run(input, { target }) {
    const { operation_id } = parseInput(inputSchema, input);
    const { rotateKey, createRotator } = await import('#/node/rotation.ts');
    const result = await rotateKey(createRotator(target), operation_id);
    return result.outcome === 'rotated'
      ? createJsonResult(result)
      : createErrorResult(result.error, result.outcome);
  },
};
