import type { ReactNode } from 'react';
import { isJsonObject } from '#/core/api/record.ts';
import { findCredentials } from '#/core/credentials/credentials.ts';
import { parseHandoffKey } from '#/core/handoffs/handoff.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Badge } from '#/dashboard/components/ui/badge.tsx';
import { ATTENTION_STYLES } from '#/dashboard/features/handoffs/components/attention-badge.tsx';
import type { Revision } from '#/dashboard/features/records/api/get-revision.ts';

/** Flags a revision whose `contributed_by` is not its actor, or that contains a credential. */
export function RevisionFlags({ revision }: { revision: Revision }): ReactNode {
  const { key, value, actor, containsCredential } = revision;
  const claimedActor =
    parseHandoffKey(key) && isJsonObject(value) ? value.contributed_by : undefined;
  const mismatch = ATTENTION_STYLES.attribution_mismatch;
  return (
    <>
      {typeof claimedActor === 'string' && claimedActor !== actor && (
        <Badge
          tone={mismatch.tone}
          icon={mismatch.icon}
          title={`${mismatch.label}: the journal shows that ${actor} wrote it`}
        >
          <span className="max-w-40 truncate">
            Claims to be by <RevealedText text={claimedActor} />
          </span>
        </Badge>
      )}
      {containsCredential ? <CredentialBadge /> : <KeyFlag recordKey={key} />}
    </>
  );
}

/** Flags a record whose key contains a credential. */
export function KeyFlag({ recordKey }: { recordKey: string }): ReactNode {
  return findCredentials(recordKey).length > 0 && <CredentialBadge />;
}

function CredentialBadge(): ReactNode {
  const { tone, icon, label } = ATTENTION_STYLES.credential;
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}
