import { maskCredentials } from '#/core/credentials/credentials.ts';
import { DeskError, SERVICE_ERROR_CODES, type ServiceErrorCode } from '#/core/utils/errors.ts';
import { ERROR_STATUS, errorBodySchema } from './wire.ts';

export interface ResponseHead {
  status: number;
  headers: Pick<Headers, 'get'>;
}

const DEFAULT_MESSAGES: Partial<Record<ServiceErrorCode, string>> = {
  unauthenticated: 'The key is unknown or was revoked.',
  forbidden: "The key's scope does not allow this.",
  not_found: 'The server has no such route or record.',
  revision_conflict: 'The record has changed, or this request id was used for other content.',
  too_large: 'The request is too large for the server.',
  rate_limited: 'The server is limiting requests. Try again shortly.',
  unavailable: 'The server is unavailable.',
};

/** The status decides what an error means, since another service's bodies may look like anything. */
export function parseErrorResponse(response: ResponseHead, text: string, key: string): DeskError {
  const { status } = response;
  const body = readErrorBody(text.replaceAll(key, '[key]'));
  const candidateCodes = SERVICE_ERROR_CODES.filter((code) => ERROR_STATUS[code] === status);
  const bodyCode = candidateCodes.find((code) => code === body?.code);
  const code =
    bodyCode ?? candidateCodes[0] ?? (isRefusal(status) ? 'invalid_request' : 'unavailable');

  const defaultMessage = `${DEFAULT_MESSAGES[code] ?? 'The server refused the request.'} (HTTP ${status})`;
  const message =
    bodyCode && body ? body.message : `${defaultMessage} ${body?.message ?? ''}`.trim();
  const details = {
    ...(bodyCode && body?.details),
    ...(code === 'rate_limited' && { retry_after_seconds: parseRetryAfter(response) }),
  };
  return new DeskError(code, message, details);
}

// 408 and nginx's 499 come from a proxy that gave up, perhaps after passing the request on.
function isRefusal(status: number): boolean {
  return status >= 400 && status < 499 && status !== 408;
}

function readErrorBody(
  text: string,
): ReturnType<typeof errorBodySchema.parse>['error'] | undefined {
  try {
    return errorBodySchema.parse(maskCredentials(JSON.parse(text))).error;
  } catch {
    return undefined;
  }
}

/** Retry-After is a number of seconds or a date. */
function parseRetryAfter(response: ResponseHead): number {
  const header = response.headers.get('retry-after') ?? '';
  const seconds = /^\d+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? 1 : Math.max(0, seconds);
}
