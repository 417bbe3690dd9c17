import { Tokenizer, type MarkedToken, type Token, type Tokens } from 'marked';
import { isCommandArgument } from './command-context.ts';
import { findEmphasis, isWordStart, PLACEHOLDER, type EmphasisRange } from './emphasis.ts';
import { assertDepth, createElementNode, getNodeText, type MarkdownNode } from './markdown-node.ts';

const SAFE_LINK = /^(?:https?:\/\/|mailto:)[^\s\p{C}\p{DI}]+$/iu;
const ENTITY = /(&#?\w{1,32};)/;

/** Leaves emphasis delimiters for `findEmphasis`, and line breaks as text. */
export class LiteralTokenizer extends Tokenizer {
  override emStrong(): undefined {}
  override del(): undefined {}
  override br(): undefined {}
}

/** Converts the inline tokens of a `LiteralTokenizer`. Backslashes and entities stay as written. */
export function buildInlineNodes(tokens: Token[]): MarkdownNode[] {
  let text = '';
  const tokensByIndex = new Map<number, MarkedToken>();
  for (const token of tokens as MarkedToken[]) {
    const isText = token.type === 'text' || token.type === 'escape';
    if (!isText) tokensByIndex.set(text.length, token);
    text += isText ? token.raw : PLACEHOLDER;
  }
  const rangesByStart = new Map(findEmphasis(text).map((range) => [range.start, range]));

  function buildRange(start: number, end: number, depth: number): MarkdownNode[] {
    assertDepth(depth);
    const nodes: MarkdownNode[] = [];
    let textStart = start;
    for (let index = start; index < end; index = Math.max(index + 1, textStart)) {
      const [token, range] = [tokensByIndex.get(index), rangesByStart.get(index)];
      if (!token && !range) continue;
      nodes.push(...markEntities(text.slice(textStart, index)));
      if (token) nodes.push(...buildToken(token, text, index));
      if (range) {
        const { length } = range.delimiter;
        nodes.push(buildEmphasis(range, buildRange(index + length, range.end - length, depth + 1)));
      }
      textStart = range?.end ?? index + 1;
    }
    return [...nodes, ...markEntities(text.slice(textStart, end))];
  }
  return buildRange(0, text.length, 0);
}

function buildEmphasis({ delimiter }: EmphasisRange, children: MarkdownNode[]): MarkdownNode {
  if (delimiter === '~~') return createElementNode('del', ...children);
  if (delimiter.length === 3)
    return createElementNode('strong', createElementNode('em', ...children));
  return createElementNode(delimiter.length === 2 ? 'strong' : 'em', ...children);
}

function markEntities(text: string): MarkdownNode[] {
  return text
    .split(ENTITY)
    .map((part, index) => (index % 2 ? createElementNode('raw', part) : part))
    .filter((node) => node !== '');
}

/** `index` is the position of the token's placeholder in `text`. */
function buildToken(token: MarkedToken, text: string, index: number): MarkdownNode[] {
  if (token.type === 'codespan') {
    return [
      createElementNode(
        'code',
        hasLiteralBackticks(text, index) ? token.raw : stripBackticks(token),
      ),
    ];
  }
  if (token.type !== 'link') return [createElementNode('raw', token.raw)];
  const isSubscript = token.raw.startsWith('[') && /[\w)\]]/.test(text[index - 1] ?? '');
  return isSubscript && !isWordStart(text, index) ? [token.raw] : buildLink(token);
}

/** Detects command substitution, template literals and quoted SQL names. */
function hasLiteralBackticks(text: string, index: number): boolean {
  const before = text.slice(Math.max(0, index - 2), index);
  const after = text.slice(index + 1, index + 3);
  const isInsideWord = /(?:[a-z\d=$]|\w[-_./:(]|="|\}\/)$/i.test(before) || /^[/.]\w/.test(after);
  return isInsideWord || isCommandArgument(text, index);
}

/** `token.text` has spaces in place of line breaks, which would join two commands. */
function stripBackticks({ raw }: Tokens.Codespan): string {
  const { length } = /^`+/.exec(raw)?.[0] ?? '';
  return raw.slice(length, -length).replace(/^ (.+) $/s, '$1');
}

function buildLink({ raw, text, href, title, tokens }: Tokens.Link): MarkdownNode[] {
  if (!SAFE_LINK.test(href) || !URL.canParse(href)) return [createElementNode('raw', raw)];
  const createLink = (...label: MarkdownNode[]): MarkdownNode => ({
    ...createElementNode('a', ...label),
    href,
  });
  if (raw.startsWith('<')) return ['<', createLink(raw.slice(1, -1)), '>'];
  // Without a target after the label, the brackets of `[1]` may be a range or an index.
  if (!raw.startsWith('[') || raw === `[${text}]`) return [createLink(raw)];
  const label = buildInlineNodes(tokens);
  if (!getNodeText(label).trim()) return [createElementNode('raw', raw)];
  const target = raw.startsWith(`[${text}]`) ? raw.slice(text.length + 2) : raw;
  return [createLink(...label), ' ', createElementNode(title ? 'raw' : 'aside', target)];
}
