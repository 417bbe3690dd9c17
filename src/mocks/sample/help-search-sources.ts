import { write, type SeedStep } from './seed-data.ts';

export const GOALS = 'doc:help-search:goals';
export const QUERIES = 'data:help-search:failed-queries';
export const EVALUATION = 'data:help-search:evaluation';
export const STYLE = 'doc:help-search:style-guide';

export const SOURCES: SeedStep[] = [
  write(
    '27d 1h',
    'kenji',
    GOALS,
    `
    # Help centre search

    Nearly one search in five finds nothing, and a third of those people then write to support.

    ## Done when

    - The right article is in the top three for 85% of the test queries, **in every language**.
    - Fewer than 5% of searches find nothing.
    - 95% of searches answer within 200 ms.

    ## Constraints

    - Queries can hold clients' names, so they never leave our servers and are deleted after 30 days.
    - Search shows articles. It does not write answers.`,
  ),
  write(
    '24d 1h',
    'kenji',
    STYLE,
    `
    # Writing help articles

    - The title is the task, in the reader's words: "Refund a booking", not "Refunds overview".
    - One task to an article, with the steps first and the background after.
    - Name buttons exactly as the app does.
    - A person reads every article from outside the company before it is published.`,
  ),
  write('22d 6h', 'research-agent', QUERIES, {
    period_days: 30,
    searches: 21_480,
    without_results_percent: 18.4,
    most_frequent: [
      { query: 'punch card', count: 388, article: 'Sell a class pack' },
      { query: 'no show fee', count: 271, article: 'Charge for a missed class' },
      { query: 'cancelation', count: 204, article: 'Cancel a booking' },
      { query: '回数券', count: 163, article: 'Sell a class pack' },
      { query: 'gift voucher', count: 149, article: null },
    ],
  }),
  write('4d 4h', 'research-agent', EVALUATION, {
    held_back_queries: 100,
    top_three_percent: {
      before: { all: 61, en: 70, de: 55, ja: 30 },
      with_synonyms: { all: 84, en: 92, de: 85, ja: 55 },
    },
    queries_by_language: { en: 60, de: 20, ja: 20 },
    without_results_percent: 4,
    p95_ms: 74,
  }),
];
