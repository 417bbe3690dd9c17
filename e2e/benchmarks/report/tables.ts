import { getTarget, isMiss, type Metric, type Result } from './metric.ts';

const PRODUCT_NAMES = { peer: 'Backlog.md', desk: 'Handoff Desk' };

/** The required speedup for each pair of dataset sizes. */
const RATIO_TARGETS = [
  { desk: 100_000, peer: 100, target: 2 },
  { desk: 10_000, peer: 10_000, target: 20 },
];

const distinct = <Item>(items: Item[]) => [...new Set(items)];

export const formatNumber = (value: number): string =>
  value.toLocaleString('en-US', { maximumFractionDigits: value < 2 ? 2 : value < 20 ? 1 : 0 });

const markMiss = (text: string, hasMissed: boolean) => (hasMissed ? `**${text} (miss)**` : text);

/** Returns the cost of `value` relative to `baseline`. For a rate, lower is costlier. */
const getCostRatio = ({ unit }: Metric, value: number, baseline: number) =>
  unit === 'a second' ? baseline / value : value / baseline;

function formatTable(title: string, head: string[], rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const rule = head.map((_, column) => (column === 0 ? '---' : '--:'));
  const lines = [head, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return [`## ${title}\n\n${lines.join('\n')}`];
}

function createResultFinder(results: Result[], metric: Metric) {
  return (product: string, size: number) =>
    results.find(
      (result) =>
        result.metric.name === metric.name && result.product === product && result.size === size,
    );
}

const getMetrics = (results: Result[]) => [
  ...new Map(results.map(({ metric }) => [metric.name, metric])).values(),
];

function formatCell(result?: Result): string {
  if (!result) return '';
  const { metric, value } = result;
  return markMiss(value === 0 && metric.zero ? metric.zero : formatNumber(value), isMiss(result));
}

function formatSectionTable(title: string, results: Result[]): string[] {
  const getSizes = (product: string) =>
    distinct(results.filter((result) => result.product === product).map(({ size }) => size));
  const columns = (['peer', 'desk'] as const).flatMap((product) =>
    getSizes(product).map((size) => ({ product, size })),
  );
  const hasGrowth = [10_000, 100_000].every((size) => getSizes('desk').includes(size));

  const rows = getMetrics(results).map((metric) => {
    const find = createResultFinder(results, metric);
    const targets = distinct(getSizes('desk').flatMap((size) => getTarget(metric, size) ?? []));
    const [small, large] = [find('desk', 10_000)?.value, find('desk', 100_000)?.value];
    const growth = small && large && getCostRatio(metric, large, small);
    return [
      `${metric.name}, ${metric.unit}`,
      ...columns.map(({ product, size }) => formatCell(find(product, size))),
      targets.map(formatNumber).join(' / '),
      ...(hasGrowth ? [growth ? markMiss(`${growth.toFixed(1)}×`, growth > 10) : ''] : []),
    ];
  });
  const head = [
    'Median',
    ...columns.map(({ product, size }) => `${PRODUCT_NAMES[product]}, ${formatNumber(size)}`),
    'Target',
    ...(hasGrowth ? ['Cost of 10× the data'] : []),
  ];
  return formatTable(title, head, rows);
}

function formatRatioTable(results: Result[]): string[] {
  const rows = getMetrics(results)
    .map((metric) => {
      const find = createResultFinder(results, metric);
      const ratios = RATIO_TARGETS.map(({ desk, peer, target }) => {
        const [ours, theirs] = [find('desk', desk), find('peer', peer)];
        if (!ours?.value || !theirs?.value) return '';
        const ratio = getCostRatio(metric, theirs.value, ours.value);
        return markMiss(`${formatNumber(ratio)}×`, Boolean(metric.isInteraction) && ratio < target);
      });
      return [metric.name, ...ratios];
    })
    .filter(([, ...ratios]) => ratios.some(Boolean));
  const head = RATIO_TARGETS.map(
    ({ desk, peer, target }) =>
      `Our ${formatNumber(desk)} against its ${formatNumber(peer)} (target ${target}×)`,
  );
  return formatTable(
    `Times faster or smaller than ${PRODUCT_NAMES.peer}`,
    ['Ratio', ...head],
    rows,
  );
}

export function formatResultTables(results: Result[]): string[] {
  const sections = distinct(results.map(({ section }) => section)).flatMap((title) =>
    formatSectionTable(
      title,
      results.filter(({ section }) => section === title),
    ),
  );
  return [...formatRatioTable(results), ...sections];
}
