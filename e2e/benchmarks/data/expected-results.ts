/** Expected results, computed from the dataset independently of either product's code. */
import type { Pin } from '#/core/api/record.ts';
import { formatHandoffKey, type Handoff } from '#/core/handoffs/handoff.ts';
import { PROJECTS } from './words.ts';

/** The number of rows that fit in the viewport of both products. */
const NEWEST_COUNT = 9;

export interface Listing {
  count: number;
  /** The summary of the newest handoff in it. */
  first?: string;
}

export type Search = Listing & { kind: string; query: string };
export type ProjectListing = Listing & { project: string };
export type ExpectedResults = ReturnType<typeof computeExpectedResults>;

const normalizeText = (text: string) =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '');

const toListing = (matches: Handoff[]): Listing => ({
  count: matches.length,
  first: matches.at(-1)?.summary,
});

export function computeExpectedResults({
  handoffs,
  sources,
}: {
  handoffs: Handoff[];
  sources: Pin[];
}) {
  const texts = handoffs.map((handoff) =>
    normalizeText(
      [
        formatHandoffKey(handoff),
        handoff.summary,
        handoff.reason,
        handoff.next_step,
        handoff.review_owner,
      ].join('\n'),
    ),
  );
  const search = ([kind, query]: [string, string]): Search => {
    const words = normalizeText(query).split(' ');
    const matches = handoffs.filter((_, index) =>
      words.every((word) => texts[index]!.includes(word)),
    );
    return { kind, query, ...toListing(matches) };
  };
  const getSummaryWords = (fraction: number) =>
    handoffs[Math.floor(handoffs.length * fraction)]!.summary.split(' ');
  const queries = {
    'a rare word': getSummaryWords(0.5).at(-1)!,
    'a common word': 'review',
    'three words': getSummaryWords(0.25).slice(-4, -1).join(' '),
    'an accented word': 'résumé',
    'no match': 'xqzjxkqw',
  };
  const characters = handoffs.reduce(
    (sum, { summary, reason, next_step }) => sum + (summary + reason + next_step).length,
    0,
  );

  return {
    all: toListing(handoffs),
    searches: Object.entries(queries).map(search),
    projects: PROJECTS.map((project): ProjectListing => {
      return { project, ...toListing(handoffs.filter((handoff) => handoff.project === project)) };
    }).filter(({ count }) => count > 0),
    newest: handoffs.slice(-NEWEST_COUNT).reverse(),
    sources: sources.slice(0, 16),
    meanCharacters: Math.round(characters / handoffs.length),
  };
}

/** Returns the bold phrase at the start of the handoff's `reason`. */
export const getLeadPhrase = ({ reason }: Handoff): string => reason.split('**')[1]!;
