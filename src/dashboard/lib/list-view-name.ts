import { createLabelMatcher } from '#/core/replica/row-filter.ts';
import type { ListParams } from './urls.ts';

export type ListViewName = 'Inbox' | 'Mine' | 'Written by me' | 'Needs attention' | 'All';

/** Returns the sidebar entry that a list belongs to. Additional filters do not change it. */
export function getListViewName(
  { isInbox, project, owner = [], author, attention }: ListParams,
  me: { actor: string; labels: readonly string[] },
): { name: ListViewName } | { project: string } {
  if (isInbox) return { name: 'Inbox' };
  if (project) return { project };
  const isMine =
    owner.every(createLabelMatcher(me.labels)) && me.labels.every(createLabelMatcher(owner));
  if (isMine) return { name: 'Mine' };
  if (author === me.actor) return { name: 'Written by me' };
  return { name: attention ? 'Needs attention' : 'All' };
}
