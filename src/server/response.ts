import { ERROR_STATUS } from '#/core/api/wire.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { DeskError, type ServiceErrorCode } from '#/core/utils/errors.ts';

const MAX_MESSAGE_LENGTH = 1000;

export const JSON_HEADERS = { 'content-type': 'application/json', 'cache-control': 'no-store' };

export function isServiceError(error: unknown): error is DeskError & { code: ServiceErrorCode } {
  return error instanceof DeskError && error.code in ERROR_STATUS;
}

export function createJsonResponse(body: object): Response {
  return new Response(JSON.stringify(body), { headers: JSON_HEADERS });
}

/** Truncates strings and masks credentials, because an error can quote a request's field names. */
export function createErrorResponse(
  code: ServiceErrorCode,
  message: string,
  details: object = {},
): Response {
  const error = { code, message, ...(Object.keys(details).length > 0 && { details }) };
  const json = JSON.stringify({ error }, (_, value: unknown) =>
    typeof value === 'string' ? maskCredentials(value.slice(0, MAX_MESSAGE_LENGTH)) : value,
  );
  const headers = {
    ...JSON_HEADERS,
    ...(code === 'rate_limited' && { 'retry-after': '5' }),
    ...(code === 'unauthenticated' && { 'www-authenticate': 'Bearer' }),
  };
  return new Response(json, { status: ERROR_STATUS[code], headers });
}
