import { Check, FileDiff, FileX } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import type { Verification } from '#/core/manifests/check.ts';
import type { UncoveredPaths } from '#/core/manifests/coverage.ts';
import type { Manifest } from '#/core/manifests/manifest.ts';
import { formatCount, pluralize } from '#/core/utils/format-count.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Badge } from '#/dashboard/components/ui/badge.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import { FilePath, RowList, SkippedList } from './row-list.tsx';

const FILE_BADGES = {
  file_changed: (
    <Badge tone="danger" icon={FileDiff}>
      Changed
    </Badge>
  ),
  file_missing: (
    <Badge tone="warn" icon={FileX}>
      Missing
    </Badge>
  ),
  matching: (
    <Badge tone="good" icon={Check}>
      Matching
    </Badge>
  ),
};

const MAX_LISTED_IDS = 10;

interface VerificationResultProps {
  manifest: Manifest;
  verification: Verification;
}

export function VerificationResult({ manifest, verification }: VerificationResultProps): ReactNode {
  const containerRef = useRef<HTMLDivElement>(null);
  useEffect(() => void containerRef.current?.scrollIntoView({ block: 'nearest' }), []);

  const problems = verification.verified ? [] : maskCredentials(verification.problems);
  const revisionMismatch = problems.find((problem) => problem.code === 'revision_changed');
  const fileProblems = new Map(
    problems.flatMap((problem) => ('file' in problem ? [[problem.file, problem.code]] : [])),
  );
  const uncovered = verification.not_covered;
  const paths = Object.keys(manifest.files);
  const findItemIds = (predicate: (item: Manifest['items'][number]) => boolean): string[] =>
    manifest.items.filter(predicate).map(({ id }) => id);

  return (
    <div ref={containerRef} className="flex scroll-my-6 flex-col gap-3">
      <Notice
        role="alert"
        tone={verification.verified ? 'good' : 'danger'}
        title={
          verification.verified
            ? `The revision and ${pluralize(paths.length, 'file')} match`
            : 'This does not match the manifest'
        }
      >
        {revisionMismatch && (
          <p>
            The revision is <Emphasized text={revisionMismatch.current} />, and the manifest was
            made at <Emphasized text={revisionMismatch.expected} />.
          </p>
        )}
        {fileProblems.size > 0 && (
          <p>
            {formatCount(fileProblems.size)} of {pluralize(paths.length, 'file')} changed or
            missing.
            {[...fileProblems.values()].includes('file_missing') &&
              ' If a missing file exists now, choose the manifest’s root directory again.'}
          </p>
        )}
        <ItemIds
          label="Marked done on evidence that does not match"
          ids={findItemIds(
            ({ status, evidence }) =>
              status === 'done' && evidence.some((path) => fileProblems.has(path)),
          )}
        />
        <ItemIds label="Still to do" ids={findItemIds(({ status }) => status === 'todo')} />
        <p className="mt-1 text-xs">
          Only the files that the manifest names were read. Nothing was run.
          {verification.verified && ' Matching bytes do not make a claim true.'}
        </p>
      </Notice>
      {uncovered && <UncoveredNotice {...uncovered} />}
      <RowList
        label="Results"
        rows={[...fileProblems.keys(), ...paths.filter((path) => !fileProblems.has(path))]}
      >
        {(path) => (
          <>
            <FilePath path={path} />
            {FILE_BADGES[fileProblems.get(path) ?? 'matching']}
          </>
        )}
      </RowList>
    </div>
  );
}

function UncoveredNotice({ count, paths }: UncoveredPaths): ReactNode {
  return (
    <Notice
      role="status"
      tone="warn"
      title={`Not covered, so not checked: ${pluralize(count, 'path')}`}
    >
      <div className="mt-2">
        <SkippedList label="Not covered" rows={paths} />
      </div>
      {count > paths.length && <p className="mt-2">The list has the first {paths.length}.</p>}
    </Notice>
  );
}

function Emphasized({ text }: { text: string }): ReactNode {
  return (
    <span className="font-medium text-ink">
      <RevealedText text={text} />
    </span>
  );
}

function ItemIds({ label, ids }: { label: string; ids: string[] }): ReactNode {
  if (ids.length === 0) return null;
  const omittedCount = ids.length - MAX_LISTED_IDS;
  return (
    <p>
      {label}: <Emphasized text={ids.slice(0, MAX_LISTED_IDS).join(', ')} />
      {omittedCount > 0 && ` and ${formatCount(omittedCount)} more`}.
    </p>
  );
}
