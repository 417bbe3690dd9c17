import {
  isDefaultPassword,
  isIdentifier,
  isLocalHost,
  isMoreThanFiller,
  isPlaceholderPassword,
  isRandomText,
} from './placeholders.ts';
import { PRIVATE_KEY } from './private-keys.ts';
import { TOKEN_FORMATS } from './tokens.ts';

/**
 * A credential that the text around it identifies. To keep a scan linear, no pattern may fail after
 * an open-ended repeat that can run over its own start: it takes the whole run for `getKind`.
 */
interface ContextRule {
  /** Group 1 is context that masking keeps, group 2 the secret part. Group 3 may look ahead. */
  pattern: RegExp;
  getKind: (context: string, secret: string, lookahead: string) => ContextKind | undefined;
}

const CONTEXT_KINDS = [
  'AWS secret key',
  'Azure key',
  'bearer token',
  'basic authentication',
  'password in a URL',
  'password',
  'secret value',
] as const;
type ContextKind = (typeof CONTEXT_KINDS)[number];

/** Every name that a finding or a mask can have. */
export const CREDENTIAL_KINDS = [
  ...new Set([PRIVATE_KEY, ...TOKEN_FORMATS.map(({ kind }) => kind), ...CONTEXT_KINDS]),
].map((kind) => ({ kind }));

export const NAME_SUFFIX = 'key|token|secret|pass(?:word|wd|phrase)?|pwd|auth|authorization';
/** Matches every name for which `getNamedSecretKind` can return a kind. */
export const SECRET_NAME_HINT = new RegExp(`(?:${NAME_SUFFIX})$`, 'i');

const PASSWORD_NAME = /(?:pass(?:word|wd|phrase)|[_.-]pwd|(?:db|smtp|mail)[_.-]?pass)$/i;
const SECRET_NAME =
  /(?:(?:api|secret|access|private|signing|encryption|master|subscription|auth)[_.-]?key|secret|token|authorization)$/i;
/** Tokens that identify a position, a request or a public key, and grant nothing. */
const PUBLIC_NAME =
  /(?:page|next|pagination|continuation|cursor|sync|resume|idempotency|request|client|lock|change|cancell?ation|[cx]srf|public(?:_?key)?)[_.-]?token$/i;

/** The kind of credential that `value` is when it is assigned to `name`. */
export function getNamedSecretKind(name: string, value: string): ContextKind | undefined {
  if (/auth$/i.test(name)) return isBasicLogin(value) ? 'basic authentication' : undefined;
  if (PASSWORD_NAME.test(name)) return isLiteralPassword(value) ? 'password' : undefined;
  const token = value.replace(/^(?:token|api-?key|bot) /i, '');
  if (token.length < 16 || !/^\w[\w.~+/:=-]*$|^[+/][\w+/=]*$/.test(token)) return undefined;
  if (/secret_?access_?key$/i.test(name) && token.length >= 40) {
    return isMoreThanFiller(token) && !token.endsWith('EXAMPLEKEY') ? 'AWS secret key' : undefined;
  }
  // A URL, an ARN, a contract address or a JWT header refers to a secret, or is public.
  if (!isRandomText(token) || /:\/\/|^arn:|^0x\w{40}$|^eyJ|\.\.\./.test(token)) return undefined;
  if (isMemberExpression(token)) return undefined;
  if (/(?:account|sharedaccess)key$/i.test(name)) return 'Azure key';
  return SECRET_NAME.test(name) && !PUBLIC_NAME.test(name) ? 'secret value' : undefined;
}

/** As `config.oauth2.clientSecret`. */
function isMemberExpression(text: string): boolean {
  return /^[a-z_]+\d*\.[A-Za-z_][\w.]*$/.test(text) && isIdentifier(text.replace(/\d+/g, ''));
}

/** Excludes what code and prose assign to `password`: types, expressions, paths and words. */
function isLiteralPassword(value: string): boolean {
  if (value.length < 8 || /[\s>]|^[/~.]|:\/\/|^arn:|^\$\w+\$|[([{<]|\.\.\./.test(value))
    return false;
  if (isPlaceholderPassword(value) || isDefaultPassword(value)) return false;
  if (isMemberExpression(value)) return false;
  return (/[A-Za-z]/.test(value) && /\d/.test(value)) || isRandomText(value);
}

function isBasicLogin(base64: string): boolean {
  const data = base64.replace(/={1,2}$/, '');
  if (!/^[A-Za-z\d+/]+$/.test(data) || data.length % 4 === 1) return false;
  const [, user = '', password = ''] = /^([ -9;-~]*):([ -~\x80-\xff]*)$/.exec(atob(data)) ?? [];
  // An API key is often sent as the user name, with an empty password.
  if (isRandomText(user)) return true;
  return password.length >= 3 && !isPlaceholderPassword(password);
}

function isLoginSecret(user: string, password: string, host: string): boolean {
  if (isPlaceholderPassword(password)) return false;
  return !(isLocalHost(host) && isDefaultPassword(password, user));
}

const HOST = String.raw`\[[\w:]{1,45}\]|[\w.-]{1,253}`;

export const CONTEXT_RULES: ContextRule[] = [
  {
    pattern: /(bearer[ \t]+)([\w.~+/-]{15}[\w.~+/-]*[\w~+/-]=*)/gi,
    getKind: (_, secret) => (isRandomText(secret) ? 'bearer token' : undefined),
  },
  {
    pattern: /(basic[ \t]+)([A-Za-z\d+/]{8}[A-Za-z\d+/]*={0,2})/gi,
    getKind: (_, secret) => (isBasicLogin(secret) ? 'basic authentication' : undefined),
  },
  {
    // Digits and then punctuation are a port, with an e-mail address somewhere after it.
    pattern: new RegExp(
      String.raw`(://[^\s:/?#"[]*:)(?!\d+[?#,;|')\]])([^\s/"\x60]+)(?=@(?=[\w[])(${HOST})?)`,
      'g',
    ),
    getKind: (context, password, host) =>
      isLoginSecret(context.slice(3, -1), password, host) ? 'password in a URL' : undefined,
  },
  {
    // A query parameter, or an attribute of a JDBC, ODBC or ADO.NET connection string.
    pattern: /([?&;](?:password|passwd|pwd)=)([^\s&;"'`\\,)]+)/gi,
    getKind: (_, password) =>
      isPlaceholderPassword(password) ||
      isDefaultPassword(password) ||
      /^[$%]?[{<[(]/.test(password)
        ? undefined
        : 'password in a URL',
  },
  {
    // The signature of a shared access URL.
    pattern: /([?&]sig=)([\w%+/]{43}[\w%+/=]*)/g,
    getKind: (_, signature) => (isRandomText(signature) ? 'Azure key' : undefined),
  },
  {
    pattern:
      /(curl (?:[^\n]|(?<=\\\r?)\n){0,200}?(?<=\s)(?:-u|--user)[ =]["']?[\w.@-]{1,64}:)([^\s"'`]+)/g,
    getKind: (_, password) => (isLiteralPassword(password) ? 'password' : undefined),
  },
];

const SEPARATOR = String.raw`[\\"'\]]{0,3}[ \t]{0,20}(?:=>|:=|[:=]|>(?=[^<>]{8,256}</))[ \t]{0,20}`;
/** Printable ASCII, except the quotes and separators that end a value. */
export const VALUE_CHARACTER = String.raw`[^\0- "'\x60\\,;&<\x7f-\uffff]`;
const FLAG_SEPARATOR = String.raw`(?<=--[\w-]{1,30}|secret_access_key) `;

/**
 * `name=value`, `"name": "value"`, `--name value` or `<name>value`. Group 1 is the name. The value,
 * group 2, is in a lookahead, so that an assignment inside a harmless value is matched too.
 */
export const ASSIGNMENT = new RegExp(
  String.raw`(?:${NAME_SUFFIX})(?<=([\w.-]{1,40}))(?:${SEPARATOR}|${FLAG_SEPARATOR})` +
    String.raw`[\\"'\x60]{0,3}(?:(?:token|api-?key|bot) )?(?=(${VALUE_CHARACTER}{8,256}))`,
  'gi',
);
