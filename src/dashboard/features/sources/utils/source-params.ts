import { useParams } from 'wouter';
import { z } from 'zod';
import {
  parseSourceKey,
  positiveIntegerParam,
  urls,
  useQueryParams,
} from '#/dashboard/lib/urls.ts';

export interface SourceParams {
  key?: string;
  q?: string;
  /** Whether the editor is open. Without `key`, it creates a new source. */
  isEditing?: boolean;
  /** The revision to show. Defaults to the current one. */
  revision?: number;
  /** The revision to compare `revision` with. */
  from?: number;
}

const querySchema = z.object({
  q: z.string().optional(),
  mode: z.string().optional(),
  revision: positiveIntegerParam,
  from: positiveIntegerParam,
});

export function useSourceParams(): SourceParams {
  const { key } = useParams<{ key?: string }>();
  const { mode, ...query } = querySchema.parse(Object.fromEntries(useQueryParams()));
  return {
    ...query,
    key: key && parseSourceKey(key),
    isEditing: mode === (key ? 'revise' : 'new'),
  };
}

export function buildSourceUrl({ key, isEditing, ...query }: SourceParams): string {
  if (!key) return urls.sources({ q: query.q, mode: isEditing ? 'new' : undefined });
  return urls.source(key, { ...query, mode: isEditing ? 'revise' : undefined });
}
