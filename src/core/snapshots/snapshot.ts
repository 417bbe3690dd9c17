import { z } from 'zod';
import { getUnsafePathIssue } from '#/core/manifests/paths.ts';
import { isSnapshotKey } from './keys.ts';

export const SNAPSHOT_SCHEMA = 'file-snapshot/1';
export const MAX_SNAPSHOT_FILES = 1000;
export const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/webp', 'image/gif'] as const;

/** Commit ids become git arguments, so nothing else may pass for one. */
export const commitIdSchema = z.string().regex(/^[0-9a-f]{40}(?:[0-9a-f]{24})?$/);
const sha256Schema = z.string().regex(/^[0-9a-f]{64}$/);
const countSchema = z.int().min(0);

/** Consecutive lines, identified by hash so that they can be watched without being stored. */
const passageSchema = z.object({
  /** The 1-based number of the first line when the passage was recorded. */
  line: z.int().min(1),
  count: z.int().min(1),
  /** A rolling checksum, which finds the passage in linear time wherever it has moved. */
  checksum: countSchema,
  sha256: sha256Schema,
});

const watchSchema = z.discriminatedUnion('kind', [
  /** For text, `sha256` is computed with LF line endings. */
  z.object({ kind: z.literal('file'), sha256: sha256Schema }),
  z.object({ kind: z.literal('lines'), passages: z.array(passageSchema) }),
  z.object({ kind: z.literal('absent') }),
]);

/** One difference from the base: `added` lines from the 0-based `index` replaced `removed`. */
const editSchema = z.object({
  index: countSchema,
  added: countSchema,
  removed: z.array(z.string()),
});

const fileSchema = z.object({
  /** Relative to the repository's root. */
  path: z.string(),
  sha256: sha256Schema.optional(),
  size: countSchema.optional(),
  text: z.string().optional(),
  image: z.object({ type: z.enum(IMAGE_TYPES), base64: z.string() }).optional(),
  /** Why the content is not stored. */
  omitted: z.string().optional(),
  /** How the file differs from the base, in a snapshot that was saved with `since`. */
  change: z
    .object({
      status: z.enum(['added', 'modified', 'renamed', 'deleted']),
      old_path: z.string().optional(),
      added_lines: countSchema,
      removed_lines: countSchema,
      edits: z.array(editSchema).optional(),
    })
    .optional(),
  watch: watchSchema.optional(),
});

const repositorySchema = z.object({
  /** The first commit, which all clones share. Unknown in a shallow clone. */
  root_commit: commitIdSchema.optional(),
  /** A hash of the origin's host and path, so that the URL itself is never stored. */
  remote_hash: sha256Schema.optional(),
  /** Null on a detached HEAD. */
  branch: z.string().nullable(),
  commit: commitIdSchema,
  committed_at: z.iso.datetime({ offset: true }),
  uncommitted: z.boolean(),
  base: z.object({ ref: z.string(), commit: commitIdSchema }).optional(),
  /** The commits of earlier revisions, to which `sync` never returns. */
  previous_commits: z.array(commitIdSchema).optional(),
});

const commitSummarySchema = z.object({
  commit: commitIdSchema,
  author: z.string(),
  subject: z.string(),
  paths: z.array(z.string()),
});

const snapshotSchema = z.object({
  schema: z.literal(SNAPSHOT_SCHEMA),
  /** Absent outside a git repository, and for files that were dropped on the dashboard. */
  repository: repositorySchema.optional(),
  files: z.array(fileSchema).max(MAX_SNAPSHOT_FILES),
  /** In a revision that `sync` wrote, the commits that changed the watched passages. */
  commits: z.array(commitSummarySchema).optional(),
});

/** A set of files that can be checked against the git repository that they came from. */
export type Snapshot = z.output<typeof snapshotSchema>;
export type SnapshotFile = z.output<typeof fileSchema>;
export type SnapshotRepository = z.output<typeof repositorySchema>;
export type CommitSummary = z.output<typeof commitSummarySchema>;
export type Watch = z.output<typeof watchSchema>;
export type Passage = z.output<typeof passageSchema>;
export type LineEdit = z.output<typeof editSchema>;

/** Returns undefined for any other record, including another program's under the same prefix. */
export function parseSnapshot({
  key,
  value,
}: {
  key: string;
  value?: unknown;
}): Snapshot | undefined {
  return isSnapshotKey(key) ? snapshotSchema.safeParse(value).data : undefined;
}

export type WatchedFile = SnapshotFile & { watch: Watch };

/** Any writer can store any path, so an unsafe one is never read from disk or from git. */
export function getWatchedFiles({ files }: Snapshot): WatchedFile[] {
  return files.filter(
    (file): file is WatchedFile => Boolean(file.watch) && !getUnsafePathIssue(file.path),
  );
}

export function abbreviateCommit(commit: string): string {
  return commit.slice(0, 7);
}
