type Tag = 'p' | 'blockquote' | 'ul' | 'ol' | 'li' | 'hr' | 'pre' | 'code';
type TableTag = 'table' | 'thead' | 'tbody' | 'tr' | 'th' | 'td';
/** `raw` is source text that other renderers would hide, and `aside` is a link's target. */
type CustomKind = 'title' | 'heading' | 'marker' | 'item' | 'aside' | 'raw' | 'rawBlock';

export interface MarkdownElement {
  kind: Tag | TableTag | CustomKind | 'strong' | 'em' | 'del' | 'a';
  children: MarkdownNode[];
  href?: string;
  align?: 'left' | 'center' | 'right';
}
export type MarkdownNode = string | MarkdownElement;

export const createElementNode = (
  kind: MarkdownElement['kind'],
  ...children: MarkdownNode[]
): MarkdownElement => ({ kind, children });

export function getNodeText(nodes: MarkdownNode[]): string {
  return nodes
    .map((node) => (typeof node === 'string' ? node : getNodeText(node.children)))
    .join('');
}

const MAX_DEPTH = 24;

export function assertDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new RangeError(`Markdown nesting depth exceeds ${MAX_DEPTH}.`);
}
