/** Distinguishes secrets from placeholders, identifiers and default logins of the same shape. */

const PLAIN_WORD = /(?<![^\W_])(?:[A-Z]?[a-z]{1,15}|[A-Z]{1,15})(?![^\W_])/g;
/** Separators, and what documentation writes where the secret would be. */
const FILLER = /[\W_]|x{4}x*|0{4}0*|example|your|token|here|redacted/gi;

/** Tests what remains without the filler, so that adding filler to a real secret does not hide it. */
export function isMoreThanFiller(secret: string): boolean {
  return secret.replace(PLAIN_WORD, '').replace(FILLER, '').length >= 10;
}

/** A camelCase component. `isPronounceable` excludes most of those that occur by chance. */
const NAME_COMPONENT = /[A-Z][a-z]{2,19}|[a-z]{3,20}/g;
const isPronounceable = (word: string): boolean =>
  /[aeiouy]/i.test(word) && !/[^aeiouy]{5}/i.test(word);

/** True for names such as `OAuth2AuthenticationMiddleware` and `src/formFields/TextArea`. */
export function isIdentifier(text: string): boolean {
  const compact = text.replace(PLAIN_WORD, '').replace(/[\W_]/g, '');
  if (compact.split(/\d+/, 4).length > 3) return false;
  const words = compact.match(NAME_COMPONENT)?.filter(isPronounceable) ?? [];
  const letters = words.join('');
  const remainderLength = compact.length - letters.length;
  const vowelCount = letters.replace(/[^aeiouy]/gi, '').length;
  // Chance components are few, short and poor in vowels.
  return (
    remainderLength <= Math.min(8, compact.length / 4) &&
    letters.length >= 4.5 * words.length &&
    vowelCount >= 0.27 * letters.length
  );
}

const SAMPLE_SEQUENCE =
  /abcdefgh|12345678|abc123|(?:^|[\W_])(?:example|fake|dummy)(?![a-z])|EXAMPLEKEY/i;

/** The stricter test for a value that has no distinctive prefix. */
export function isRandomText(text: string): boolean {
  return isMoreThanFiller(text) && !isIdentifier(text) && !SAMPLE_SEQUENCE.test(text);
}

const TEMPLATE_VARIABLE =
  /^(?:[x*.…•#_-]+|\$(?:[a-z_]+|[A-Z_][A-Z_\d]*|\d|env:\w+)|[$#%]?[{(<[].*[\]>)}]s?|%\w+%|%s|__\w+__|%3C.*%3E)$/i;
const PLACEHOLDER_WORDS =
  /pass(?:word|wd|phrase)?|pwd?|secret|token|key|change(?:it)?|replace|redacted|masked|hidden|placeholder|example|sample|dummy|fake|todo|tbd|insert|enter|your|my|me|this|the|with|goes|here|some|super|real|actual|strong|secure|user|database|db|api|app|access|proxy|foo|bar|baz|abc|xyz|[_.-]/gi;

export function isPlaceholderPassword(password: string): boolean {
  if (/^(?:postgres|x-oauth-basic|open sesame)$/i.test(password)) return true;
  // `$` followed by mixed case and digits is a password, and not a variable.
  if (/^\$(?=.*[a-z])(?=.*\d)\w+$/.test(password)) return false;
  return (
    TEMPLATE_VARIABLE.test(password) ||
    /^(?=.*(?:PASS|SECRET|TOKEN|KEY))[A-Z]+(?:_[A-Z]+)+$/.test(password) ||
    password.replace(PLACEHOLDER_WORDS, '') === ''
  );
}

/** Loopback, names reserved for tests, and single labels such as a Compose service name. */
const LOCAL_HOST =
  /^(?:[\w-]+|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\]|host\.docker\.internal|.*\.(?:localhost|test|example|invalid)|(?:.*\.)?example\.(?:com|org|net))$/i;
const DEFAULT_WORDS =
  /admin|root|guest|test(?:ing)?|dev(?:elopment)?|local|demo|default|docker|postgres(?:ql)?|mysql|maria|mongo|redis|rabbit(?:mq)?|minio|elastic|neo4j|1234?5?6?7?8?/gi;

/** True for a password that is a default or the user name. */
export function isDefaultPassword(password: string, user = ''): boolean {
  const suffix =
    user.length <= 20 && password.startsWith(user) ? password.slice(user.length) : password;
  return suffix.replace(DEFAULT_WORDS, '').replace(PLACEHOLDER_WORDS, '') === '';
}

export function isLocalHost(host: string): boolean {
  return LOCAL_HOST.test(host.replace(/\.$/, ''));
}
