import { z } from 'zod';
import { parsePin, type Pin } from '#/core/api/record.ts';
import {
  BUDGET,
  CONTEXT_FORMATS,
  contextRequestSchema,
  MAX_CONTEXT_HANDOFFS,
} from '#/core/context/request.ts';
import { projectSchema } from '#/core/handoffs/handoff-input.ts';
import { parseHandoffKey } from '#/core/handoffs/handoff.ts';
import { formatCount, pluralize } from '#/core/utils/format-count.ts';
import type { ContextSelection } from '#/dashboard/lib/context-selection.ts';

export const BUDGET_RULE = `a whole number from ${BUDGET.min} to ${formatCount(BUDGET.max)}`;

/** Accepts digits with or without thousands separators, because the input displays them. */
const budgetSchema = z
  .string()
  .trim()
  .regex(/^(\d+|\d{1,3}(,\d{3})+)$/)
  .transform((text): unknown => Number(text.replaceAll(',', '')))
  .pipe(contextRequestSchema.shape.byte_budget);

export const parseBudget = (text: string): number | undefined => budgetSchema.safeParse(text).data;

export interface ParsedContextParams {
  /** Undefined when the URL names no project. */
  selection?: ContextSelection;
  /** One message per invalid parameter. None quotes the value, which is untrusted. */
  issues: string[];
}

/** Drops invalid parameters, because a URL is untrusted and its values reach a shell command. */
export function parseContextParams(params: URLSearchParams): ParsedContextParams {
  const issues: string[] = [];
  function parseParam<Value>(
    name: string,
    schema: z.ZodType<Value>,
    rule: string,
  ): Value | undefined {
    const text = params.get(name);
    if (!text) return undefined;
    const { success, data } = schema.safeParse(text);
    if (!success) issues.push(`Its ${name} is not ${rule}.`);
    return data;
  }

  const records = parsePins(params.getAll('record'), issues);
  const project =
    parseParam('project', projectSchema, 'a valid project name') ??
    projectSchema.safeParse(parseHandoffKey(records[0]?.key ?? '')?.project).data;
  const budget = parseParam('budget', budgetSchema, BUDGET_RULE);
  const format = parseParam('format', z.enum(CONTEXT_FORMATS), 'json or markdown');
  if (!project && records.length > 0) issues.push('Its records name no valid project.');
  return { selection: project ? { project, records, budget, format } : undefined, issues };
}

function parsePins(texts: string[], issues: string[]): Pin[] {
  const pins = texts.flatMap((text) => parsePin(text) ?? []);
  const byKey = new Map<string, Pin>();
  for (const pin of pins) if (!byKey.has(pin.key)) byKey.set(pin.key, pin);

  const reportOmitted = (count: number, reason: string): void => {
    if (count > 0) issues.push(`Left out ${pluralize(count, 'record')} ${reason}.`);
  };
  reportOmitted(texts.length - pins.length, 'not written as key@revision');
  reportOmitted(pins.length - byKey.size, 'named twice');
  reportOmitted(byKey.size - MAX_CONTEXT_HANDOFFS, `beyond the first ${MAX_CONTEXT_HANDOFFS}`);
  return [...byKey.values()].slice(0, MAX_CONTEXT_HANDOFFS);
}
