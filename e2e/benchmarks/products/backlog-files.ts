/** Converts handoffs to Backlog.md tasks: a project becomes a milestone, and a pin a reference. */
import { formatPin } from '#/core/api/record.ts';
import type { Handoff } from '#/core/handoffs/handoff.ts';

export const getTaskId = ({ id }: Handoff): string => id.replace('item', 'TASK');

export function toTask(handoff: Handoff) {
  const { status } = handoff;
  return {
    title: handoff.summary,
    status: status === 'closed' ? 'Done' : status === 'proposed' ? 'To Do' : 'In Progress',
    assignee: [handoff.review_owner],
    milestone: handoff.project,
    references: handoff.evidence.map(formatPin),
    description: `${handoff.reason}\n\n${handoff.next_step}`,
  };
}

export function toTaskFile(handoff: Handoff): [path: string, content: string] {
  const { description, ...fields } = toTask(handoff);
  const id = getTaskId(handoff);
  const created_date = new Date().toISOString().slice(0, 10);
  const frontMatter = Object.entries({ id, ...fields, created_date, labels: [], dependencies: [] });
  const lines = [
    '---',
    ...frontMatter.map(([name, value]) => `${name}: ${JSON.stringify(value)}`),
    '---\n\n## Description\n\n<!-- SECTION:DESCRIPTION:BEGIN -->',
    description,
    '<!-- SECTION:DESCRIPTION:END -->\n',
  ];
  const name = `${id.toLowerCase()} - ${fields.title.replaceAll(' ', '-')}.md`;
  return [`backlog/tasks/${name}`, lines.join('\n')];
}
