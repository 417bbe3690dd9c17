import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { isLiteralBlock } from './literal-blocks.ts';
import { buildInlineNodes, LiteralTokenizer } from './markdown-inline.ts';
import { assertDepth, createElementNode, getNodeText, type MarkdownNode } from './markdown-node.ts';

const LIMITS = {
  characters: 50_000,
  delimiters: 4000,
  urlLength: 1000,
  urlsPerWord: 8,
  cells: 20_000,
  elements: 4000,
};
/** The lexer reads the text again for each level of nesting. */
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){25}|^[ \t]{100}/m;

/** Everything but the ASCII punctuation and spacing that Markdown's syntax is made of. */
const CONTENT_CHARACTER = /[^ \t\r\n!-/:-@[-`{-~]/g;

/** One cell and its closing pipe. A pipe after a backslash or inside a code span is content. */
const TABLE_CELL = /((?:\\.|(?<!`)(`+)(?!`).*?(?<!`)\2(?!`)|[^|])*)(?:\||$)/gy;

/**
 * Parses Markdown into a tree that contains every word of `source`, in order. Returns undefined if
 * `source` exceeds `LIMITS`. Standard renderers drop comments, link definitions and the `*` of a
 * glob, but a reviewer must see every character that an agent reads, so the tree is built here.
 */
export function parseMarkdown(source: string): MarkdownNode[] | undefined {
  if (!isWithinLexerLimits(source)) return undefined;
  try {
    const lexer = new Lexer({ gfm: true, tokenizer: new LiteralTokenizer() });
    const blocks = buildBlocks(lexer, lexer.blockTokens(source.replace(/\r\n?/g, '\n')), 0);
    return countElements(blocks) > LIMITS.elements ? undefined : ensureLossless(source, blocks);
  } catch {
    return undefined;
  }
}

/** Rejects input on which the lexer's time or memory is superlinear. */
function isWithinLexerLimits(source: string): boolean {
  if (source.length > LIMITS.characters) return false;
  const lines = source.split(/\r\n?|\n/);
  const delimiters = lines.length + (source.match(/[*_~[<>|`]/g)?.length ?? 0);
  if (delimiters > LIMITS.delimiters || DEEP_NESTING.test(source)) return false;
  // The lexer pads each table row to the header's width, and trims a bare URL one character at a
  // time.
  const columns = Math.max(...lines.map((line) => line.split('|').length));
  return columns * lines.length <= LIMITS.cells && !source.split(/\s/).some(isPathologicalUrl);
}

function isPathologicalUrl(word: string): boolean {
  const urlCount = word.match(/:\/\/|www\./gi)?.length ?? 0;
  return urlCount > LIMITS.urlsPerWord || (urlCount > 0 && word.length > LIMITS.urlLength);
}

/** Falls back to the raw `source` if the lexer dropped text, such as a repeated link definition. */
function ensureLossless(source: string, nodes: MarkdownNode[]): MarkdownNode[] {
  const renderedText = getNodeText(nodes);
  let position = 0;
  for (const character of source.match(CONTENT_CHARACTER) ?? []) {
    position = renderedText.indexOf(character, position) + 1;
    if (position === 0) return [buildSourceBlock(source)];
  }
  return nodes;
}

function countElements(nodes: MarkdownNode[]): number {
  return nodes.reduce(
    (sum, node) => sum + (typeof node === 'string' ? 0 : 1 + countElements(node.children)),
    0,
  );
}

function buildSourceBlock(source: string): MarkdownNode {
  return createElementNode('rawBlock', source.replace(/\n+$/, ''));
}

function buildInline(lexer: Lexer, source: string): MarkdownNode[] {
  // An unclosed `<a>` or `<code>` tag in an earlier block leaves these set.
  Object.assign(lexer.state, { inLink: false, inRawBlock: false });
  return buildInlineNodes(lexer.inlineTokens(source));
}

/** Joins literal blocks and the paragraphs that they touch into one paragraph. */
function mergeParagraphs(tokens: MarkedToken[]): MarkedToken[] {
  const merged: MarkedToken[] = [];
  for (const [index, token] of tokens.entries()) {
    const isText =
      token.type === 'paragraph' ||
      token.type === 'text' ||
      isLiteralBlock(token, tokens[index - 1]?.raw, tokens[index + 1]?.raw);
    const last = merged.at(-1);
    if (!isText) merged.push(token);
    else if (last?.type === 'text') last.raw = `${last.raw.replace(/\n$/, '')}\n${token.raw}`;
    else merged.push({ type: 'text', raw: token.raw, text: '' });
  }
  return merged;
}

function buildBlocks(lexer: Lexer, tokens: Token[], depth: number): MarkdownNode[] {
  assertDepth(depth);
  const blocks = mergeParagraphs(tokens as MarkedToken[]);
  const buildChildren = (parent: { tokens: Token[] }): MarkdownNode[] =>
    buildBlocks(lexer, parent.tokens, depth + 1);
  const hasAddedLines = blocks.some(({ type, raw }) => type !== 'code' && /^\+/m.test(raw));

  function buildBlock(token: MarkedToken, previous: MarkedToken | undefined): MarkdownNode[] {
    switch (token.type) {
      case 'space':
        return [];
      case 'hr':
        return [createElementNode('hr')];
      case 'text': {
        const nodes = buildInline(lexer, token.raw.trimEnd());
        return previous?.type === 'checkbox' ? nodes : [createElementNode('p', ...nodes)];
      }
      case 'heading':
        return [
          createElementNode(
            token.depth === 1 ? 'title' : 'heading',
            ...buildInline(lexer, token.text),
          ),
        ];
      case 'blockquote':
        return [createElementNode('blockquote', ...buildChildren(token))];
      case 'checkbox':
        return [createElementNode('aside', `${token.raw.trim()} `)];
      case 'code':
        return [createElementNode('pre', ...buildFenceInfo(token), token.text)];
      case 'list': {
        const items = token.items.map((item) =>
          createElementNode(
            'li',
            createElementNode('marker', getListMarker(item, hasAddedLines)),
            createElementNode('item', ...buildChildren(item)),
          ),
        );
        return [createElementNode(token.ordered ? 'ol' : 'ul', ...items)];
      }
      case 'table':
        return [buildTable(lexer, token)];
      default:
        return [buildSourceBlock(token.raw)];
    }
  }
  return blocks.flatMap((token, index) => {
    const nodes = buildBlock(token, blocks[index - 1]);
    return depth === 0 ? ensureLossless(token.raw, nodes) : nodes;
  });
}

function buildFenceInfo({ lang }: Tokens.Code): MarkdownNode[] {
  return lang
    ? [createElementNode(/^[\w+#.-]{1,16}$/.test(lang) ? 'aside' : 'raw', lang), '\n']
    : [];
}

/** Returns the marker as written where it is a number, an operator or the sign of a diff line. */
function getListMarker({ raw, text }: Tokens.ListItem, hasAddedLines: boolean): string {
  const marker = /\d+[.)]|\S/.exec(raw)?.[0] ?? '';
  const isBullet = /^[-*]$/.test(marker) && !hasAddedLines && /[\p{L}`]/u.test(text);
  return isBullet ? '•' : marker;
}

/** Splits rows here because the lexer cuts code spans at a pipe and removes the backslash of `\|`. */
function buildTable(lexer: Lexer, { raw, align }: Tokens.Table): MarkdownNode {
  const lines = raw.trim().split('\n').toSpliced(1, 1);
  const rows = lines.map((line) =>
    Array.from(line.trim().replace(/^\|/, '').matchAll(TABLE_CELL))
      .filter(([match]) => match !== '')
      .map(([, cell = '']) => cell.trim()),
  );
  // A line such as `ls | wc` directly below a table is not one of its rows.
  const hasMixedBorders = new Set(lines.map((line) => /^\s*\|/.test(line))).size > 1;
  if (hasMixedBorders || rows.some((cells) => cells.length > align.length)) {
    return buildSourceBlock(raw);
  }
  const tableRows = rows.map((cells, rowIndex) =>
    createElementNode(
      'tr',
      ...align.map((alignment, column) => ({
        ...createElementNode(
          rowIndex === 0 ? 'th' : 'td',
          ...buildInline(lexer, cells[column] ?? ''),
        ),
        align: alignment ?? undefined,
      })),
    ),
  );
  return createElementNode(
    'table',
    createElementNode('thead', ...tableRows.slice(0, 1)),
    createElementNode('tbody', ...tableRows.slice(1)),
  );
}
