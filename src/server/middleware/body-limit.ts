import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { DeskError } from '#/core/utils/errors.ts';
import { createTooLargeError } from '#/server/json.ts';

/** Reads the request body under Hono's body limit, and reports failures as API errors. */
export async function readBody(c: Context, maxBytes: number): Promise<ArrayBuffer> {
  const checkSize = bodyLimit({
    maxSize: maxBytes,
    onError() {
      throw createTooLargeError('The request body', maxBytes, 'bytes');
    },
  });
  try {
    await checkSize(c, async () => undefined);
    return await c.req.arrayBuffer();
  } catch (error) {
    if (error instanceof DeskError) throw error;
    // The client disconnected, which must not be logged as a store failure.
    throw new DeskError('invalid_request', 'Unexpected end of the request body.');
  }
}
