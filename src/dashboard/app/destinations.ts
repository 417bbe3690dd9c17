import {
  Activity,
  Braces,
  FileCheck,
  FileText,
  Inbox,
  Layers,
  PenLine,
  Settings,
  TriangleAlert,
  User,
  type LucideIcon,
} from 'lucide-react';
import { INBOX_STATUSES } from '#/core/handoffs/handoff.ts';
import { sumCounts, type Counts } from '#/core/replica/counts.ts';
import { useMyLabels } from '#/dashboard/lib/preferences.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';
import { urls } from '#/dashboard/lib/urls.ts';

export interface Destination {
  label: string;
  icon: LucideIcon;
  url: string;
  keys?: string;
  getCount?: (counts: Counts) => number;
}

export const TOOLS: Destination[] = [
  { label: 'Context', icon: Braces, url: urls.context(), keys: 'g c' },
  { label: 'Sources', icon: FileText, url: urls.sources(), keys: 'g s' },
  { label: 'Verify', icon: FileCheck, url: urls.verify(), keys: 'g v' },
  { label: 'Activity', icon: Activity, url: urls.activity(), keys: 'g j' },
  { label: 'Settings', icon: Settings, url: urls.settings(), keys: 'g ,' },
];

export function useViews(): Destination[] {
  const { actor } = useWorkspace().principal;
  const labels = useMyLabels();
  return [
    {
      label: 'Inbox',
      icon: Inbox,
      url: urls.inbox(),
      keys: 'g i',
      getCount: ({ byStatus }) => sumCounts(byStatus, INBOX_STATUSES),
    },
    {
      label: 'Mine',
      icon: User,
      url: urls.list({ owner: labels }),
      keys: 'g m',
      getCount: (counts) => counts.countOwnedBy(labels),
    },
    {
      label: 'Written by me',
      icon: PenLine,
      url: urls.list({ author: actor }),
      keys: 'g w',
      getCount: ({ byAuthor }) => byAuthor.get(actor) ?? 0,
    },
    {
      label: 'Needs attention',
      icon: TriangleAlert,
      url: urls.list({ attention: 'any' }),
      keys: 'g n',
      getCount: (counts) => counts.needingAttention,
    },
    {
      label: 'All',
      icon: Layers,
      url: urls.list(),
      keys: 'g a',
      getCount: (counts) => counts.total,
    },
  ];
}
