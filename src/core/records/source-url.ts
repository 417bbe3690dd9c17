import { findCredentials } from '#/core/credentials/credentials.ts';

const MAX_URL_LENGTH = 4096;

/** Query and fragment parameters that grant access, whatever the format of their value. */
const SECRET_PARAMETER =
  /[?&#]((?:access|id|refresh|private|auth)_token|token|api[_-]?key|client_secret|password|sig|x-(?:amz|goog)-signature)=[^&#]/i;

/** Returns why `text` cannot be stored or shown as a link, or undefined if it can. */
export function getUrlIssue(text: string): string | undefined {
  const url = /^https?:\/\/\S+$/i.test(text) ? URL.parse(text) : null;
  if (!url) return 'Enter one URL that starts with https:// or http://.';
  if (url.href.length > MAX_URL_LENGTH) return `The URL is over ${MAX_URL_LENGTH} characters.`;
  if (url.username || url.password) return 'The URL contains a user name or password. Remove it.';
  const kind = findCredentials(text)[0]?.kind ?? SECRET_PARAMETER.exec(url.href)?.[1];
  return kind && `The URL contains a credential (${kind}). Remove it.`;
}

/** Only a normalized URL qualifies, so that a link's text is exactly its destination. */
export function isUrlSource(text: string): boolean {
  return text.length <= MAX_URL_LENGTH && !getUrlIssue(text) && new URL(text).href === text;
}
