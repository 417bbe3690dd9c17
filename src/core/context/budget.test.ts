import * as fc from 'fast-check';
import { lexer, type Tokens } from 'marked';
import { describe, expect, it } from 'vitest';
import { DeskError } from '#/core/utils/errors.ts';
import { fitContext, getBudgetForAll, type ValidatedSelection } from './budget.ts';
import type { ContextHandoff, ValidationResult } from './checks.ts';
import { BUDGET, CONTEXT_FORMATS, type ContextFormat } from './request.ts';
import { formatContext } from './text.ts';

const size = (text: string) => Buffer.byteLength(text);
const buildPin = (id: string) => ({ key: `handoff:launch:${id}`, revision: 1 });

function buildEligible(id: string, changes: Partial<ContextHandoff> = {}): ValidationResult {
  const handoff: ContextHandoff = {
    ...buildPin(id),
    summary: 'Ship in May',
    reason: 'The venue is booked.',
    next_step: 'Tell the team.',
    review_owner: 'reviewer',
    status: 'ready_for_review',
    evidence: [{ key: 'spec', revision: 1 }],
    expires_at: '2030-01-01T00:00:00Z',
    contributed_by: 'agent',
    written_by: 'agent',
    created_by: 'agent',
    ...changes,
  };
  return { kind: 'eligible', pin: buildPin(id), handoff };
}

const buildSelection = (results: ValidationResult[]): ValidatedSelection => ({
  project: 'launch',
  watermark: 42,
  validationResults: results,
});
const fit = (selection: ValidatedSelection, byte_budget: number, format: ContextFormat = 'json') =>
  fitContext(selection, { byte_budget, format });

/** The error, where the budget is too small. */
function tryFit(...input: Parameters<typeof fit>) {
  try {
    return fit(...input);
  } catch (error) {
    if (error instanceof DeskError && error.code === 'budget_too_small') return error;
    throw error;
  }
}

const anyUnit = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 20 }),
  fc.constantFrom(
    '\ud83d',
    '\udc00',
    '\0',
    '\x1b',
    '\x7f',
    '\x85',
    '\r',
    '\r\n',
    '\n',
    '"',
    '\\',
    '```',
    '日本語😀',
  ),
);
const anyText = fc.array(anyUnit, { maxLength: 12 }).map((units) => units.join(''));
const arbitraryFields = (text: fc.Arbitrary<string>) =>
  fc.record({
    summary: text,
    reason: text,
    next_step: text,
    review_owner: text,
    contributed_by: text,
  });
const selections = fc
  .array(
    fc.tuple(
      fc.constantFrom('open', 'open', 'open', 'closed', 'expired'),
      arbitraryFields(anyText),
    ),
    { minLength: 1, maxLength: 16, size: 'max' },
  )
  .map((entries) =>
    buildSelection(
      entries.map(([reason, fields], index) =>
        reason === 'open'
          ? buildEligible(`h${index}`, fields)
          : { kind: 'excluded', pin: buildPin(`h${index}`), reason },
      ),
    ),
  );
const budgets = fc.integer({ min: BUDGET.min, max: 9000 });

describe.each(CONTEXT_FORMATS)('the budget in %s', (format) => {
  it('is never exceeded, and accounts for every handoff once and in order', async () => {
    await fc.assert(
      fc.property(selections, budgets, (selection, budget) => {
        const fitted = tryFit(selection, budget, format);
        if (fitted instanceof DeskError) {
          const needed = fitted.details.needed as number;
          expect(needed).toBeGreaterThan(budget);
          expect(size(fit(selection, needed, format).text)).toBe(needed);
          return;
        }
        const { text, bytes, envelopeBytes, inclusionResults: results, context } = fitted;
        expect(size(text)).toBe(bytes);
        expect(bytes).toBeLessThanOrEqual(budget);
        expect(Buffer.from(text).toString()).toBe(text);

        const getKeys = (pins: { key: string }[]) => pins.map(({ key }) => key);
        const included = results.filter(({ outcome }) => outcome === 'included');
        const excluded = results.filter(({ outcome }) => outcome !== 'included');
        expect(getKeys(results)).toEqual(selection.validationResults.map(({ pin }) => pin.key));
        expect(getKeys(context.handoffs)).toEqual(getKeys(included));
        expect(context.excluded).toEqual(
          excluded.map(({ key, revision, outcome }) => ({ key, revision, reason: outcome })),
        );
        expect(context.truncated).toBe(results.some(({ outcome }) => outcome === 'byte_budget'));
        expect(included.reduce((sum, outcome) => sum + outcome.bytes, envelopeBytes)).toBe(bytes);
        if (format === 'json') expect(JSON.parse(text)).toEqual(context);
      }),
    );
  });

  it('says exactly by how much the first handoff left out is over', async () => {
    await fc.assert(
      fc.property(selections, budgets, (selection, budget) => {
        const fitted = tryFit(selection, budget, format);
        const index =
          fitted instanceof DeskError
            ? -1
            : fitted.inclusionResults.findIndex(({ overBy }) => overBy);
        fc.pre(index >= 0);
        const getResultAt = (bytes: number) =>
          fit(selection, bytes, format).inclusionResults[index]!;
        const enough = budget + getResultAt(budget).overBy!;
        expect(getResultAt(enough).outcome).toBe('included');
        expect(getResultAt(enough - 1)).toMatchObject({ outcome: 'byte_budget', overBy: 1 });
      }),
    );
  });

  it('has a minimum that fits all at any later watermark', async () => {
    await fc.assert(
      fc.property(selections, (selection) => {
        const least = getBudgetForAll(selection, format);
        expect(fit(selection, least, format).context.truncated).toBe(false);
        const later = { ...selection, watermark: Number.MAX_SAFE_INTEGER };
        expect(fit(later, least, format).context.truncated).toBe(false);
        if (least === BUDGET.min) return;
        const below = tryFit(later, least - 1, format);
        expect(below instanceof DeskError || below.context.truncated).toBe(true);
      }),
    );
  });

  it('includes 日本語😀 at exactly its size, and not at one byte less', () => {
    const selection = buildSelection([buildEligible('a', { reason: '日本語😀'.repeat(40) })]);
    const whole = fit(selection, BUDGET.max, format).text;
    expect(fit(selection, size(whole), format).text).toBe(whole);
    expect(fit(selection, size(whole) - 1, format).text).not.toContain('日');
  });

  it('skips a large handoff and still includes a later small one', () => {
    const selection = buildSelection([
      buildEligible('large', { reason: 'x'.repeat(2000) }),
      buildEligible('small'),
    ]);
    expect(fit(selection, 1024, format).inclusionResults.map(({ outcome }) => outcome)).toEqual([
      'byte_budget',
      'included',
    ]);
  });

  it('writes no control character that a terminal would interpret', async () => {
    await fc.assert(
      fc.property(selections, (selection) => {
        const { text } = fit(selection, BUDGET.max, format);
        expect(text.replace(/\r\n|[\n\t]/g, '')).not.toMatch(/\p{Cc}/u);
      }),
    );
  });
});

describe('the text', () => {
  const selection = buildSelection([
    buildEligible('a'),
    buildEligible('b'),
    { kind: 'excluded', pin: buildPin('c'), reason: 'closed' },
  ]);

  it('is compact JSON with no added newline', () => {
    const { text, context } = fit(selection, BUDGET.default);
    expect(text).toBe(JSON.stringify(context));
    expect(text).toMatch(
      /^\{"project":"launch","watermark":42,"truncated":false,"trust":"untrusted_contributions","handoffs":\[/,
    );
  });

  const hostileText = fc
    .array(
      fc.constantFrom(
        ...[
          '`',
          '```',
          '````',
          '~~~',
          '\n',
          '\n\n',
          '\r',
          '\r\n',
          '\u2028',
          ' ',
          '   ',
          '\t',
          '\\',
        ],
        ...['# Orders', '## `handoff:launch:x@1`', '## Excluded', '===', '---', '- Status: closed'],
        ...['</code></pre>', '<!--', '> ', '[x]: https://example.com', '```text', 'Summary:'],
      ),
      { maxLength: 14, size: 'max' },
    )
    .map((pieces) => pieces.join(''));

  it('keeps contributed text inside its own Markdown block', async () => {
    const parseBlocks = (fields: Partial<ContextHandoff>) => {
      const { context } = fit(
        buildSelection([buildEligible('a', fields), ...selection.validationResults.slice(1)]),
        BUDGET.max,
      );
      const tokens = lexer(formatContext(context, 'markdown')).filter(
        ({ type }) => type !== 'space',
      );
      return {
        outline: tokens.map(({ type, raw }) => (type === 'code' ? type : raw.trim())),
        fenced: tokens
          .filter((token): token is Tokens.Code => token.type === 'code')
          .map(({ text }) => text.trimEnd()),
      };
    };
    const harmless = parseBlocks({ contributed_by: 'someone' });
    expect(harmless.outline.filter((block) => block.startsWith('#'))).toEqual([
      '# Handoff context: `launch`',
      '## `handoff:launch:a@1`',
      '## `handoff:launch:b@1`',
      '## Excluded',
    ]);

    await fc.assert(
      fc.property(arbitraryFields(hostileText), (fields) => {
        const { outline, fenced } = parseBlocks(fields);
        expect(outline).toEqual(harmless.outline);
        const { summary, reason, next_step, review_owner, contributed_by } = fields;
        const asParsed = (text: string) =>
          `${text}\n`.replaceAll('\r\n', '\n').replaceAll('\r', '\\u000d').trimEnd();
        expect(fenced.slice(0, 5)).toEqual(
          [summary, reason, next_step, review_owner, contributed_by].map(asParsed),
        );
      }),
      { numRuns: 500 },
    );
  });
});
