/** Builds every dashboard URL. `list-params.ts` and each screen parse them. */
import { useMemo } from 'react';
import { z } from 'zod';
import { formatPin } from '#/core/api/record.ts';
import { parseHandoffKey, type HandoffName } from '#/core/handoffs/handoff.ts';
import type { RowFilter } from '#/core/replica/row-filter.ts';
import type { Sort } from '#/core/replica/sorted-rows.ts';
import { BASE_URL } from './base-urls.ts';
import type { ContextSelection } from './context-selection.ts';
import { useRawSearch } from './router.ts';

type Query = Record<string, string | number | readonly string[] | undefined>;

function withQuery(path: string, query: Query): string {
  const params = new URLSearchParams();
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values ?? []].flat()) if (value !== '') params.append(name, String(value));
  }
  // `:` and `@` are valid in a query, and pins are easier to read with them unescaped.
  const search = params.toString().replaceAll('%3A', ':').replaceAll('%40', '@');
  return search ? `${path}?${search}` : path;
}

/** Which handoffs a list shows, and in what order. */
export interface ListParams extends RowFilter {
  isInbox?: boolean;
  sort?: Sort;
}

const getHandoffPath = ({ project, id }: HandoffName): string => `/handoffs/${project}/${id}`;

/** Appends the originating list's parameters, so that the page can link back to that list. */
function withList(path: string, { isInbox, ...query }: ListParams = {}): string {
  return withQuery(path, { view: isInbox ? 'inbox' : undefined, ...query });
}

export const urls = {
  list: ({ isInbox, ...query }: ListParams = {}): string =>
    withQuery(isInbox ? '/' : '/handoffs', query),
  inbox: (): string => '/',
  handoff: (name: HandoffName, list?: ListParams): string => withList(getHandoffPath(name), list),
  edit: (name: HandoffName, list?: ListParams): string =>
    withList(`${getHandoffPath(name)}/edit`, list),
  correct: (name: HandoffName, list?: ListParams): string =>
    withList(`${getHandoffPath(name)}/correct`, list),
  newHandoff: (project?: string): string => withQuery('/new', { project }),
  context: ({ project, records, budget, format }: Partial<ContextSelection> = {}): string =>
    withQuery('/context', { project, record: records?.map(formatPin), budget, format }),
  sources: (query: Query = {}): string => withQuery('/sources', query),
  // Browsers resolve the keys "." and ".." as relative path segments, so they get an `@` suffix.
  source: (key: string, query: Query = {}): string =>
    withQuery(
      `/sources/${encodeURIComponent(key)
        .replaceAll('%3A', ':')
        .replace(/^\.\.?$/, '$&@')}`,
      query,
    ),
  /** Returns the URL of a handoff or a source, depending on `key`. */
  record: (key: string, list?: ListParams): string => {
    const name = parseHandoffKey(key);
    return name ? urls.handoff(name, list) : urls.source(key);
  },
  verify: (query: Query = {}): string => withQuery('/verify', query),
  activity: (query: Query = {}): string => withQuery('/activity', query),
  settings: (open?: 'connect' | 'invite'): string => withQuery('/settings', { open }),
};

/** Parses the record key from the last segment of `/sources/<key>`. */
export function parseSourceKey(pathSegment: string): string {
  return pathSegment.replace(/%3A/gi, ':').replace(/@$/, '');
}

/** Resolves an app-relative `url` against `BASE_URL`. */
export function toAbsoluteUrl(url: string): string {
  return new URL(`.${url}`, BASE_URL).href;
}

/** A revision or sequence number in a query parameter. An invalid value becomes undefined. */
export const positiveIntegerParam = z
  .string()
  .regex(/^[1-9]\d{0,14}$/)
  .transform(Number)
  .optional()
  .catch(undefined);

/** Returns the current query parameters, decoded exactly once. */
export function useQueryParams(): URLSearchParams {
  const search = useRawSearch();
  return useMemo(() => new URLSearchParams(search), [search]);
}
