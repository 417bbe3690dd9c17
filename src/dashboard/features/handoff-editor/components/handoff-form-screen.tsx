import { FileWarning, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useParams } from 'wouter';
import { useStore } from 'zustand';
import { getReadOnlyReason } from '#/core/api/workspace.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { projectSchema } from '#/core/handoffs/handoff-input.ts';
import { formatHandoffKey, parseHandoff, type HandoffName } from '#/core/handoffs/handoff.ts';
import { Screen } from '#/dashboard/components/layout/screen.tsx';
import { getButtonClass } from '#/dashboard/components/ui/button.tsx';
import { EmptyState } from '#/dashboard/components/ui/empty-state.tsx';
import { BaseRevision } from '#/dashboard/features/drafts/components/base-revision.tsx';
import { formResetCounts } from '#/dashboard/lib/drafts/form-draft.ts';
import { useListParams } from '#/dashboard/lib/list-params.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';
import { urls, useQueryParams } from '#/dashboard/lib/urls.ts';
import { HandoffForm } from './handoff-form.tsx';

const TITLES = { new: 'New handoff', edit: 'Edit handoff', correct: 'File a correction' };

export function HandoffFormScreen(): ReactNode {
  const params = useParams<Partial<HandoffName> & { mode?: 'edit' | 'correct' }>();
  const projectParam = projectSchema.safeParse(useQueryParams().get('project')).data;
  const { mode = 'new', project = projectParam ?? '', id = '' } = params;
  const readOnlyReason = getReadOnlyReason(useWorkspace());
  // The key remounts the form, so that one handoff's values never appear in another's form.
  const formKey = [mode, project, id, useStore(formResetCounts)[mode]].join('/');

  return (
    <Screen title={TITLES[mode]} detail={id && maskCredentials(`${project} / ${id}`)} width="full">
      {readOnlyReason ? (
        <EmptyState icon={Lock} title="You cannot write here">
          {readOnlyReason}
        </EmptyState>
      ) : mode === 'new' ? (
        <HandoffForm key={formKey} target={{ mode, project }} />
      ) : (
        <BaseRevision key={formKey} recordKey={formatHandoffKey({ project, id })}>
          {(stored) =>
            mode === 'correct' && !parseHandoff(stored) ? (
              <MalformedHandoffNotice project={project} id={id} />
            ) : (
              <HandoffForm target={{ mode, project, id, stored }} />
            )
          }
        </BaseRevision>
      )}
    </Screen>
  );
}

function MalformedHandoffNotice(name: HandoffName): ReactNode {
  const editLink = (
    <Link href={urls.edit(name, useListParams())} className={getButtonClass()}>
      Edit it
    </Link>
  );
  return (
    <EmptyState
      icon={FileWarning}
      title="A malformed handoff cannot be corrected"
      actions={editLink}
    >
      An edit repairs it.
    </EmptyState>
  );
}
