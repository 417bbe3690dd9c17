import type { Pin } from '#/core/api/record.ts';
import { formatHandoffKey, type Handoff } from '#/core/handoffs/handoff.ts';
import { computeChanges, type TriageAction } from '#/core/handoffs/triage-actions.ts';

/** The time between a step and now, such as `12d 4h`. */
type Age = `${number}d ${number}h`;

/** The state of the workspace when a step runs. */
interface StepContext {
  /** The record's current value. */
  current: unknown;
  pin: (key: string) => Pin;
  getTimeAfterDays: (days: number) => string;
}

/** One write to the journal. */
export interface SeedStep {
  hoursAgo: number;
  actor: string;
  key: string;
  value: (context: StepContext) => unknown;
}

/** A handoff's fields, with keys that are pinned to their current revisions when the step runs. */
interface HandoffFields extends Pick<Handoff, 'summary' | 'reason' | 'next_step' | 'review_owner'> {
  status: Handoff['status'];
  evidence: string[];
  corrects?: string;
  expiresInDays?: number;
  contributed_by?: string;
}

export function createStep(
  age: Age,
  actor: string,
  key: string,
  value: SeedStep['value'],
): SeedStep {
  const [days = 0, hours = 0] = age.split(' ').map(parseFloat);
  return { hoursAgo: days * 24 + hours, actor, key, value };
}

/** Removes the source indentation from a template literal. */
function dedent(text: string): string {
  const [, indent] = /^\n( *)/.exec(text) ?? [];
  return indent === undefined ? text : text.replaceAll(`\n${indent}`, '\n').trim();
}

/** Writes any record: a document as a string, or data as an object. */
export function write(age: Age, actor: string, key: string, value: string | object): SeedStep {
  return createStep(age, actor, key, () => (typeof value === 'string' ? dedent(value) : value));
}

/** Revises a document by replacing passages, or data by replacing properties. */
export function revise(age: Age, actor: string, key: string, changes: object): SeedStep {
  return createStep(age, actor, key, ({ current }) =>
    typeof current === 'string'
      ? Object.entries(changes).reduce((text, [from, to]) => text.replace(from, to), current)
      : { ...(current as object), ...changes },
  );
}

interface HandoffSteps {
  create: (age: Age, actor: string, id: string, fields: HandoffFields) => SeedStep;
  update: (age: Age, actor: string, id: string, changes: Partial<HandoffFields>) => SeedStep;
  triage: (age: Age, actor: string, id: string, action: TriageAction) => SeedStep;
}

export function createHandoffSteps(project: string): HandoffSteps {
  const getKey = (id: string): string => formatHandoffKey({ project, id });

  const update: HandoffSteps['update'] = (age, actor, id, changes) =>
    createStep(age, actor, getKey(id), ({ current, pin, getTimeAfterDays }) => {
      const { reason, next_step, evidence, corrects, expiresInDays, ...otherFields } = changes;
      return {
        project,
        id,
        ...(current as object),
        contributed_by: actor,
        ...otherFields,
        ...(reason && { reason: dedent(reason) }),
        ...(next_step && { next_step: dedent(next_step) }),
        ...(evidence && { evidence: evidence.map(pin) }),
        ...(corrects && { corrects: pin(getKey(corrects)) }),
        ...(expiresInDays && { expires_at: getTimeAfterDays(expiresInDays) }),
      };
    });

  return {
    update,
    create: (age, actor, id, fields) => update(age, actor, id, { expiresInDays: 60, ...fields }),
    triage: (age, actor, id, action) =>
      createStep(age, actor, getKey(id), ({ current }) => ({
        ...(current as Handoff),
        ...computeChanges(action, current as Handoff, actor),
        contributed_by: actor,
      })),
  };
}
