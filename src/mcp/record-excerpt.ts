import { z } from 'zod';
import { splitLines } from '#/core/snapshots/line-edits.ts';
import { parseSnapshot, type Snapshot } from '#/core/snapshots/snapshot.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { pluralize } from '#/core/utils/format-count.ts';

const MAX_PATHS_NAMED = 20;

export const excerptSchema = z.object({
  path: z.string().optional().describe('One file of a snapshot'),
  start_line: z.int().min(1).optional(),
  end_line: z.int().min(1).optional(),
});
export type Excerpt = z.output<typeof excerptSchema>;

interface KeyedValue {
  key: string;
  value?: unknown;
}

/** Returns the part of a record's value that `excerpt` selects, or the whole value if none. */
export function selectExcerpt(record: KeyedValue, excerpt: Excerpt): unknown {
  const { key, value } = record;
  const { path, start_line, end_line } = excerpt;
  if (path === undefined && start_line === undefined && end_line === undefined) return value;

  const snapshot = parseSnapshot(record);
  if (!snapshot) {
    if (path !== undefined)
      throw new DeskError('invalid_request', `path: ${key} is not a snapshot.`);
    return selectLines(
      key,
      typeof value === 'string' ? value : JSON.stringify(value, null, 2),
      excerpt,
    );
  }
  const file = snapshot.files.find((file) => file.path === path);
  if (!file) {
    const paths = snapshot.files.slice(0, MAX_PATHS_NAMED).map((file) => file.path);
    throw new DeskError(
      'invalid_request',
      `path: Name a file of ${key}, such as ${paths.join(', ')}.`,
    );
  }
  const { watch, change, text, ...fields } = file;
  const lines = text === undefined ? undefined : selectLines(file.path, text, excerpt);
  return { ...fields, status: change?.status, ...lines };
}

/** Lists a snapshot's files without their content, for a snapshot that exceeds the byte budget. */
export function summarizeSnapshot({ schema, repository, commits, files }: Snapshot): object {
  return {
    schema,
    branch: repository?.branch,
    commit: repository?.commit,
    commits,
    files: files.map(({ path, size, change, omitted }) => ({
      path,
      size,
      status: change?.status,
      omitted,
    })),
    note: 'The contents exceed byte_budget. Read each file with path.',
  };
}

function selectLines(name: string, text: string, { start_line, end_line }: Excerpt): object {
  const lines = splitLines(text);
  if (start_line === undefined && end_line === undefined) return { line_count: lines.length, text };
  const [start, end] = [start_line ?? 1, Math.min(end_line ?? Infinity, lines.length)];
  if (start > end) {
    const message = `start_line: ${start} is past end_line or the end of ${name}, which has ${pluralize(lines.length, 'line')}.`;
    throw new DeskError('invalid_request', message);
  }
  return {
    start_line: start,
    end_line: end,
    line_count: lines.length,
    text: lines.slice(start - 1, end).join('\n'),
  };
}
