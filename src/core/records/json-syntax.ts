import { printParseErrorCode, visit, type JSONPath } from 'jsonc-parser';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { DeskError, type ErrorCode } from '#/core/utils/errors.ts';

/** Parses `text`. Errors give a position and no excerpt, which could contain a secret. */
export function parseJsonText(name: string, text: string, code: ErrorCode): unknown {
  if (!text.trim()) throw new DeskError(code, `${name} is empty.`);
  try {
    return JSON.parse(text);
  } catch {
    throw new DeskError(code, describeSyntaxError(name, text));
  }
}

/** Names the position and cause of the first error. `firstLine` is the line where `text` starts. */
export function describeSyntaxError(name: string, text: string, firstLine = 1): string {
  const error = findSyntaxError(text);
  if (!error) return `${name} is not valid JSON.`;
  const position = `line ${firstLine + error.line}, column ${error.column + 1}`;
  return `${name} is not valid JSON at ${position}. ${describeCause(text, error)}`.trimEnd();
}

interface JsonSyntaxError {
  type: ReturnType<typeof printParseErrorCode>;
  offset: number;
  length: number;
  /** Zero-based, as is `column`. */
  line: number;
  column: number;
}

function findSyntaxError(text: string): JsonSyntaxError | undefined {
  let first: JsonSyntaxError | undefined;
  try {
    const onError = (
      code: number,
      offset: number,
      length: number,
      line: number,
      column: number,
    ) => {
      first = { type: printParseErrorCode(code), offset, length, line, column };
      throw new SyntaxError(first.type);
    };
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // `visit` stops only by an exception: the one above, or a stack overflow on deep nesting.
  }
  return first;
}

const CAUSES: Partial<Record<JsonSyntaxError['type'], string>> = {
  InvalidEscapeCharacter: 'Write paths with / and not \\, or escape each \\ as \\\\.',
  InvalidUnicode: 'Write paths with / and not \\, or follow \\u with four hex digits.',
  InvalidCharacter: 'Escape the tab or control character in this string.',
  UnexpectedEndOfString: 'Close this string, or write its line break as \\n.',
  CommaExpected: 'Add a comma before it.',
  ColonExpected: 'Add a colon before it.',
  EndOfFileExpected: 'Remove the text after the first value.',
};

function describeCause(text: string, { type, offset, length }: JsonSyntaxError): string {
  const token = text.slice(offset, offset + length);
  const isLastToken = offset + length >= text.trimEnd().length;
  if (!token || (type === 'UnexpectedEndOfString' && isLastToken)) return 'It ends too early.';
  if (/^(?:`|~~~)/.test(token)) return 'Remove the Markdown code fence.';
  if (/^[/#]/.test(token)) return 'JSON has no comments.';
  if (/^['‘’“”]/.test(token)) return 'Use straight double quotes.';
  if (/^(?:NaN|Infinity|undefined|None|True|False)$/.test(token)) {
    return `JSON has no ${token}. Use null, true, false or a string.`;
  }
  const isAfterComma = text.slice(0, offset).trimEnd().endsWith(',');
  if (isAfterComma && /^[\]}]/.test(token)) return 'Remove the comma before it.';
  return CAUSES[type] ?? '';
}

export interface JsonLoss {
  /** The offset in the text. */
  index: number;
  path: JSONPath;
  /** A predicate that names the field, such as "repeats a property name (value.id)". */
  description: string;
}

/** Finds what `JSON.parse` silently drops from the value at `root`. The text must be valid JSON. */
export function findLoss(
  text: string,
  isExact = isExactNumber,
  root: JSONPath = [],
): JsonLoss | undefined {
  let loss: JsonLoss | undefined;
  const report = (index: number, fullPath: JSONPath, problem: string, advice = ''): void => {
    if (root.some((segment, depth) => segment !== fullPath[depth])) return;
    const path = fullPath.slice(root.length);
    const field = maskCredentials(path.join('.')).slice(0, 200);
    loss = { index, path, description: problem + (field && ` (${field})`) + advice };
    throw new RangeError(problem);
  };
  const propertyNames: Set<string>[] = [];
  try {
    visit(text, {
      onObjectBegin: () => void propertyNames.push(new Set()),
      onObjectEnd: () => void propertyNames.pop(),
      onObjectProperty(name, offset, _length, _line, _column, getPath) {
        const names = propertyNames.at(-1);
        if (names?.has(name)) report(offset, [...getPath(), name], 'repeats a property name');
        names?.add(name);
      },
      onLiteralValue(value, offset, length, _line, _column, getPath) {
        if (typeof value !== 'number' || isExact(text.slice(offset, offset + length))) return;
        const problem = 'contains a number too large or too precise for a 64-bit float';
        report(offset, getPath(), problem, '. Write it as a string');
      },
    });
  } catch {
    // Without a reported loss, `visit` overflowed the stack.
    return loss ?? { index: 0, path: [], description: 'is nested too deeply' };
  }
  return undefined;
}

/** The digits of a JSON number, without its exponent and its leading and trailing zeros. */
export function getSignificantDigits(literal: string): string {
  const digits = literal.replace(/e.*|\D/gi, '');
  return /[1-9](?:\d*[1-9])?/.exec(digits)?.[0] ?? '';
}

/** Whether the number that is stored for a JSON `literal` has all of its digits. */
export function isExactNumber(literal: string): boolean {
  if (literal.length <= 15 && !/e/i.test(literal)) return true;
  const [parsed, digits] = [Number(literal), getSignificantDigits(literal)];
  if (!Number.isFinite(parsed)) return false;
  if (digits === getSignificantDigits(String(parsed))) return true;
  // `printf("%.17g")` writes the float 0.1 as 0.10000000000000001, which is still that float.
  const isFraction = !Number.isInteger(parsed) && digits.length <= 100;
  return isFraction && digits === getSignificantDigits(parsed.toPrecision(digits.length));
}
