import { useLocation } from 'wouter';
import { z } from 'zod';
import { STATUSES } from '#/core/handoffs/handoff.ts';
import { ATTENTION_KINDS } from '#/core/replica/attention.ts';
import { SORTS } from '#/core/replica/sorted-rows.ts';
import { useStableValue } from '#/dashboard/hooks/use-stable-value.ts';
import { useQueryParams, type ListParams } from './urls.ts';

// An invalid value is dropped, so that the rest of a link from another version still applies.
const optionalText = z.string().min(1).optional().catch(undefined);
const listParamsSchema = z.object({
  isInbox: z.boolean(),
  project: optionalText,
  status: z.array(z.enum(STATUSES)),
  owner: z.array(z.string()),
  author: optionalText,
  attention: z
    .enum(['any', ...ATTENTION_KINDS])
    .optional()
    .catch(undefined),
  q: optionalText,
  sort: z.enum(SORTS).optional().catch(undefined),
});

export function parseListParams(params: URLSearchParams, isRoot: boolean): ListParams {
  const statuses = params.getAll('status').flatMap((list) => list.split(','));
  return listParamsSchema.parse({
    // Reversed so that the first value of a repeated parameter wins, as in `params.get`.
    ...Object.fromEntries([...params].reverse()),
    isInbox: isRoot || params.get('view') === 'inbox',
    status: STATUSES.filter((status) => statuses.includes(status)),
    owner: params.getAll('owner').filter(Boolean),
  });
}

export function useListParams(): ListParams {
  const isRoot = useLocation()[0] === '/';
  const params = useQueryParams();
  // Opening a row changes the URL but not the filter, and a new object would trigger a rescan.
  return useStableValue(parseListParams(params, isRoot));
}
