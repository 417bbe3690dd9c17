import type { MarkedToken, Tokens } from 'marked';
import { startsWithCommand } from './command-context.ts';

const CRON_SCHEDULE = /^ *\*(?: +[\d*/,-]+){4}(?:\s|$)/m;
/** A line that starts with a word, a list marker or other Markdown, as opposed to a path or operator. */
const PROSE_START =
  /^(?:[\p{L}\p{M}'’-]+[.,:;!?]*(?:\s|$)|[^\p{ASCII}]|["'(`[|]|[*_]+[\p{L}`]|(?:[-*>]|#+|\d+[.)]) )/u;

/**
 * Whether the markers of `token` are more likely to be part of a command, a comment or a number
 * than Markdown, so that its source is shown as paragraph text.
 */
export function isLiteralBlock(token: MarkedToken, previous = '', next = ''): boolean {
  const continuesCommand = /\\\n?$/.test(previous);
  const previousLine = previous.replace(/\n$/, '').split('\n').at(-1) ?? '';
  const followsCommand =
    continuesCommand || (startsWithCommand(previousLine) && !/[.:]$/.test(previousLine));
  switch (token.type) {
    case 'heading':
      return followsCommand || !isPlainHeading(token, next);
    case 'blockquote':
      return followsCommand || !isPlainQuote(token);
    case 'list':
      return continuesCommand || CRON_SCHEDULE.test(token.raw);
    case 'hr':
      return CRON_SCHEDULE.test(token.raw);
    case 'code':
      // Compilers underline an expression with tildes, which opens a fence that never closes.
      return /^ {0,3}~~~/.test(token.raw) && !/^ *~+ ?\w*\n.*~~~\s*$/s.test(token.raw);
    default:
      return false;
  }
}

function isPlainHeading({ raw, text, depth }: Tokens.Heading, next: string): boolean {
  const source = raw.trim();
  if (!text || startsWithCommand(text)) return false;
  if (!source.startsWith('#')) return /^[^\n:=]+\n *[-=]{3,}$/.test(source);
  const closingLength = /\s(#+)$/.exec(source)?.[1]?.length ?? depth;
  if (closingLength !== depth) return false;
  const nextLine = raw.endsWith('\n\n') ? '' : (next.split('\n', 1)[0] ?? '');
  if (startsWithCommand(nextLine)) return false;
  // A single `#` also starts a comment and a root prompt.
  if (depth > 1) return true;
  if (/^[\p{Ll}./~$-]/u.test(text)) return false;
  return nextLine === '' || (PROSE_START.test(nextLine) && !/^\p{Ll}/u.test(nextLine));
}

function isPlainQuote({ raw, text }: Tokens.Blockquote): boolean {
  if (/^ *>[^\s\p{L}]/mu.test(raw) || startsWithCommand(text)) return false;
  const content = text.trim();
  // `> file` is a redirection.
  return PROSE_START.test(content) && !/^(?:[a-z-]+|[A-Z]+)$/.test(content);
}
