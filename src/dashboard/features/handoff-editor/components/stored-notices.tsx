import type { ReactNode } from 'react';
import { explainMalformed } from '#/core/handoffs/handoff.ts';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import type { Revision } from '#/dashboard/features/records/api/get-revision.ts';
import { RecordValue } from '#/dashboard/features/records/components/record-value.tsx';

const MAX_LISTED_ISSUES = 10;

/** Warns when the form differs from the stored handoff, which is malformed or has a credential. */
export function StoredNotices({ stored }: { stored: Revision }): ReactNode {
  const issues = explainMalformed(stored);
  return (
    <>
      {issues.length > 0 && (
        <Notice tone="warn" title="This handoff is malformed">
          The form starts from what could be read, and saving repairs it.
          <details className="mt-1">
            <summary className="w-fit cursor-pointer rounded-xs">
              What is wrong, and what is stored
            </summary>
            <ul className="my-2 list-disc pl-5">
              {issues.slice(0, MAX_LISTED_ISSUES).map((issue) => (
                <li key={issue}>{issue}</li>
              ))}
            </ul>
            <RecordValue value={stored.value} />
          </details>
        </Notice>
      )}
      {stored.containsCredential && (
        <Notice tone="warn" title="The stored handoff holds a credential">
          It is masked here. Revoke it, since the history keeps it whatever you save.
        </Notice>
      )}
    </>
  );
}
