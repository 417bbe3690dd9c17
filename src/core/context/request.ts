import { z } from 'zod';
import { pinSchema } from '#/core/api/record.ts';
import {
  hasDistinctKeys,
  projectSchema,
  scopeConfirmationSchema,
} from '#/core/handoffs/handoff-input.ts';

export const MAX_CONTEXT_HANDOFFS = 16;
export const BUDGET = { min: 512, default: 8192, max: 1_048_576 } as const;

export const CONTEXT_FORMATS = ['json', 'markdown'] as const;
export type ContextFormat = (typeof CONTEXT_FORMATS)[number];

const budgetRange = `Use a whole number of bytes from ${BUDGET.min} to ${BUDGET.max}`;

export const contextRequestSchema = z.strictObject({
  project: projectSchema,
  records: z
    .array(pinSchema)
    .min(1, 'Select at least one handoff')
    .max(MAX_CONTEXT_HANDOFFS, `Select at most ${MAX_CONTEXT_HANDOFFS} handoffs`)
    .refine(hasDistinctKeys, 'Select each handoff only once'),
  byte_budget: z
    .int(budgetRange)
    .min(BUDGET.min, budgetRange)
    .max(BUDGET.max, budgetRange)
    .default(BUDGET.default),
  format: z.enum(CONTEXT_FORMATS).default('json'),
  scope_confirmation: scopeConfirmationSchema,
});
export type ContextRequest = z.output<typeof contextRequestSchema>;
