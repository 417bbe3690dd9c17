import { EyeOff } from 'lucide-react';
import { Fragment, useMemo, type ElementType, type ReactNode } from 'react';
import { LongText } from './long-text.tsx';
import type { MarkdownElement, MarkdownNode } from './markdown-node.ts';
import { parseMarkdown } from './markdown-tree.ts';
import { revealHiddenCharacters } from './revealed-text.tsx';

const RAW_CLASS = 'bg-warn-wash font-mono text-xs whitespace-pre-wrap text-warn';
const RAW_TOOLTIP = 'Shown as written: rendering would hide it, but an agent reads it';

// User headings render as styled paragraphs, so that they cannot alter the document outline.
const ELEMENT_STYLES: Record<MarkdownElement['kind'], [tag: ElementType, className?: string]> = {
  p: ['p'],
  title: ['p', 'text-lg font-semibold not-first:pt-2'],
  heading: ['p', 'font-semibold not-first:pt-1.5'],
  blockquote: ['blockquote', 'space-y-2 border-s-2 border-line-strong ps-3 text-soft'],
  ul: ['ul', 'space-y-1'],
  ol: ['ol', 'space-y-1'],
  li: ['li', 'flex gap-2'],
  marker: ['span', 'min-w-4 shrink-0 text-end text-faint tabular-nums'],
  item: ['div', 'min-w-0 flex-1 space-y-1'],
  hr: ['hr'],
  pre: ['pre', 'rounded-md border bg-sunken px-3 py-2 font-mono text-xs whitespace-pre-wrap'],
  code: ['code', 'rounded-sm bg-pressed px-1 py-px font-mono text-xs'],
  table: ['table', 'text-sm'],
  thead: ['thead'],
  tbody: ['tbody'],
  tr: ['tr'],
  th: ['th', 'border bg-sunken px-2.5 py-1 text-start font-medium'],
  td: ['td', 'border px-2.5 py-1 align-top'],
  strong: ['strong', 'font-semibold'],
  em: ['em'],
  del: ['del'],
  a: ['a', 'link'],
  aside: ['span', 'font-mono text-xs text-faint'],
  raw: ['mark', `${RAW_CLASS} rounded-sm px-0.5 underline decoration-dotted underline-offset-2`],
  rawBlock: ['div', `${RAW_CLASS} rounded-md px-3 py-2`],
};

const AUTO_DIRECTION_KINDS = new Set(['p', 'title', 'heading', 'blockquote', 'ul', 'ol', 'table']);

interface ProseProps {
  text: string;
  asWritten?: boolean;
}

/** Contributed Markdown, rendered or as written, with nothing hidden from the reader. */
export function Prose({ text, asWritten }: ProseProps): ReactNode {
  const rendered = useMemo(
    () =>
      asWritten ? undefined : parseMarkdown(text)?.map((node, index) => renderNode(node, index)),
    [text, asWritten],
  );
  if (rendered)
    return (
      <div className="space-y-2.5 text-base wrap-anywhere whitespace-pre-wrap">{rendered}</div>
    );
  return (
    <div>
      {!asWritten && (
        <p className="mb-2 text-xs text-faint">
          Too long or intricate to render, so shown as written.
        </p>
      )}
      <LongText text={text} />
    </div>
  );
}

/** A blockquote's first child gets no `dir`, because `dir="auto"` skips children that have one. */
function renderNode(node: MarkdownNode, key: number, isFirstInQuote = false): ReactNode {
  if (typeof node === 'string')
    return <Fragment key={key}>{revealHiddenCharacters(node)}</Fragment>;
  const { kind, href, align } = node;
  const [Tag, className] = ELEMENT_STYLES[kind];
  const element = (
    <Tag
      key={key}
      className={className}
      dir={AUTO_DIRECTION_KINDS.has(kind) && !isFirstInQuote ? 'auto' : undefined}
      style={align && { textAlign: align }}
      title={kind === 'raw' ? RAW_TOOLTIP : undefined}
      {...(href && { href, target: '_blank', rel: 'noopener noreferrer' })}
    >
      {node.children.length > 0
        ? node.children.map((child, index) =>
            renderNode(child, index, kind === 'blockquote' && index === 0),
          )
        : undefined}
    </Tag>
  );
  if (kind === 'table') {
    return (
      <div
        key={key}
        role="group"
        aria-label="Table"
        tabIndex={0}
        className="overflow-x-auto wrap-normal"
      >
        {element}
      </div>
    );
  }
  if (kind !== 'rawBlock') return element;
  return (
    <div key={key} className="rounded-md bg-warn-wash">
      <p
        title={RAW_TOOLTIP}
        className="-mb-1.5 flex items-center gap-1.5 px-3 pt-2 text-2xs font-medium text-warn"
      >
        <EyeOff className="size-3" />
        Rendering would hide some of this
      </p>
      {element}
    </div>
  );
}
