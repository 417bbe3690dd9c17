import { isMoreThanFiller, isRandomText } from './placeholders.ts';

/** A credential that its own text identifies. It consists of `TOKEN_CHARACTERS` only. */
export interface TokenFormat {
  kind: string;
  /** Group 1 is the secret part. To keep a scan linear, nothing may fail after its open repeat. */
  pattern: RegExp;
  isReal: (secret: string) => boolean;
}

/** Includes `\` and `%`, so that `WORD_START` can recognize an escape before a token. */
export const TOKEN_CHARACTERS = String.raw`\w.~+/=@%\\-`;
/** The shortest match of any format, prefix included. */
export const MIN_TOKEN_LENGTH = 20;

/** Not in mid-word, as in "task-", unless the letters before are an escape such as \n or %3D. */
const WORD_START = String.raw`(?<!(?<!\\|%\w)[A-Za-z\d])`;
/** As `WORD_START`, and not inside base64 data, where any short prefix occurs by chance. */
const DATA_START = String.raw`${WORD_START}(?<![A-Za-z\d]{2}[+/])(?<![+/]{2})`;

const ALPHANUMERIC = 'A-Za-z0-9';
const UPPERCASE = 'A-Z0-9';
const HEX = 'a-fA-F0-9';
const URL_SAFE = '\\w-';
const DOTTED = '\\w.=-';
const BASE64 = '\\w+/=';

function defineToken(
  kind: string,
  prefix: string,
  characters: string,
  minLength: number,
  isReal = isMoreThanFiller,
): TokenFormat {
  // `{n}` and then `*`, since `{n,}` uses stack for each character of a long run.
  const secret = `[${characters}]{${minLength}}[${characters}]*`;
  return { kind, pattern: new RegExp(`(?:${prefix})(${secret})`, 'g'), isReal };
}

/** For a prefix that also starts ordinary names. */
function defineAmbiguousToken(kind: string, prefix: string, characters: string, minLength: number) {
  return defineToken(kind, `${WORD_START}(?:${prefix})`, characters, minLength, isRandomText);
}

/** For a prefix without a separator, which only an exact length distinguishes from other data. */
function defineExactToken(kind: string, prefix: string, secret: string): TokenFormat {
  const pattern = new RegExp(`${DATA_START}(?:${prefix})(${secret})(?![\\w+/])`, 'g');
  return { kind, pattern, isReal: isRandomText };
}

/** Where two formats can match the same text, the more specific one is first. */
export const TOKEN_FORMATS: TokenFormat[] = [
  defineToken('Handoff Desk key', 'hd_[0-9a-f]{16}_', URL_SAFE, 43),
  defineAmbiguousToken('Evergences key', 'evm_(?!0x)', URL_SAFE, 24),

  // AI providers.
  defineToken('Anthropic key', 'sk-ant-[a-z]{3,5}\\d\\d-', URL_SAFE, 20),
  defineToken('OpenRouter key', 'sk-or-v1-', ALPHANUMERIC, 32),
  defineToken(
    'OpenAI key',
    `${WORD_START}sk-(?:proj-|svcacct-|admin-|(?=[^\\W_]{32}))`,
    URL_SAFE,
    32,
  ),
  defineToken('Google key', 'AIza|ya29\\.|GOCSPX-', URL_SAFE, 28),
  defineToken('Hugging Face token', 'hf_|api_org_', ALPHANUMERIC, 30),
  defineToken('Groq key', 'gsk_', ALPHANUMERIC, 40),
  defineToken('xAI key', 'xai-', ALPHANUMERIC, 40),
  defineToken('Perplexity key', 'pplx-', ALPHANUMERIC, 40),
  defineToken('Cerebras key', 'csk-', ALPHANUMERIC, 40),
  defineToken('NVIDIA key', 'nvapi-', URL_SAFE, 40),
  defineToken('LangSmith key', 'lsv2_(?:pt|sk)_', '\\w', 32),
  defineToken('Pinecone key', 'pcsk_', '\\w', 40),
  defineToken('Tavily key', 'tvly-(?:dev-|prod-)?', ALPHANUMERIC, 30),
  defineToken('Together key', 'tgp_v1_', URL_SAFE, 40),
  defineAmbiguousToken('Replicate token', 'r8_', ALPHANUMERIC, 35),
  defineToken('Amazon Bedrock key', 'bedrock-api-key-', BASE64, 28),
  defineToken('Amazon Bedrock key', `${DATA_START}ABSK`, BASE64, 100),

  // Cloud platforms and databases.
  defineToken('AWS access key', `${WORD_START}A[KS]IA`, UPPERCASE, 16),
  defineExactToken('AWS access key', 'ABIA|ACCA|A3T[A-Z\\d]', '[A-Z2-7]{16}'),
  defineToken('Azure key', `${WORD_START}[^\\W_]{52}JQQJ99`, ALPHANUMERIC, 18),
  defineToken('Azure key', `${WORD_START}[\\w~.-]{3}\\dQ~`, '\\w~.-', 31),
  defineExactToken('Alibaba Cloud key', 'LTAI', '[^\\W_]{20}'),
  defineExactToken('ClickHouse key', '4b1d(?![a-f\\d]{38})', '[^\\W_]{38}'),
  defineToken('Cloudflare key', 'v1\\.0-[a-f\\d]{24}-', HEX, 146),
  defineAmbiguousToken('Databricks token', 'dapi', HEX, 32),
  defineToken('Defined Networking token', 'dnkey-', URL_SAFE, 70),
  defineToken('DigitalOcean token', 'do[opr]_v1_', HEX, 64),
  defineAmbiguousToken('Fly.io token', 'fo1_|fm1[ar]_|fm2_', `${BASE64}-`, 43),
  defineToken('Heroku key', 'HRKU-', URL_SAFE, 36),
  defineToken('OpenShift token', 'sha256~', URL_SAFE, 43),
  defineToken('PlanetScale token', 'pscale_(?:tkn|oauth|pw)_', DOTTED, 32),
  defineToken('Pulumi token', 'pul-', HEX, 40),
  defineAmbiguousToken('Scalingo token', 'tk-us-', URL_SAFE, 48),
  defineToken('SettleMint token', 'sm_[aps]at_', ALPHANUMERIC, 16),
  defineToken('Terraform token', '[^\\W_]{14}\\.atlasv1\\.', URL_SAFE, 60),
  defineExactToken('Yandex key', 'AQVN', '[\\w-]{35,38}'),

  // Secret stores.
  defineToken('1Password token', 'ops_eyJ', BASE64, 100),
  {
    kind: '1Password token',
    pattern: /A3-([A-Z\d]{6}-[A-Z\d-]{11,12}(?:-[A-Z\d]{5}){3})/g,
    isReal: (secret) => /[^X-]/.test(secret),
  },
  defineToken('age key', 'AGE-SECRET-KEY-1', UPPERCASE, 58),
  defineAmbiguousToken(
    'Authress key',
    '(?:sc|ext|scauth|authress)_\\w{5,30}\\.\\w{4,6}\\.acc[_-]',
    `${BASE64}.-`,
    40,
  ),
  defineToken('Doppler token', 'dp\\.(?:pt|ct|sa|st(?:\\.[\\w-]{2,35})?)\\.', ALPHANUMERIC, 40),
  defineAmbiguousToken('Vault token', 'hv[sbr]\\.', URL_SAFE, 24),
  defineExactToken('Vault token', 's\\.(?=[A-Za-z]{0,23}\\d)', '[^\\W_]{24}'),

  // Code hosts, registries and CI.
  defineToken('GitHub token', 'gh[pousr]_', ALPHANUMERIC, 30),
  defineToken('GitHub token', 'github_pat_', '\\w', 30),
  defineToken(
    'GitLab token',
    'gl(?:pat|ptt|dt|rt|cbt|oas|ffct|ft|imt|agent|soat)-|GR1348941|_gitlab_session=',
    URL_SAFE,
    20,
  ),
  defineExactToken('Artifactory token', 'AKCp', '[^\\W_]{69}'),
  defineExactToken('Artifactory token', 'cmVmd', '[^\\W_]{59}'),
  defineToken('Atlassian token', 'ATATT3', DOTTED, 100),
  defineToken('Clojars token', 'CLOJARS_', ALPHANUMERIC, 60),
  defineToken('Docker token', 'dckr_[po]at_', URL_SAFE, 24),
  defineAmbiguousToken('Harness token', '[ps]at\\.[\\w-]{22}\\.[^\\W_]{24}\\.', ALPHANUMERIC, 20),
  defineExactToken('Infracost token', 'ico-', '[^\\W_]{32}'),
  defineToken('npm token', 'npm_', ALPHANUMERIC, 36),
  defineExactToken('Octopus Deploy key', 'API-', '[A-Z\\d]{26,32}'),
  defineToken('Postman key', 'PMAK-', `${HEX}-`, 59),
  defineToken('Prefect key', 'pn[ub]_', ALPHANUMERIC, 36),
  defineToken('PyPI token', 'pypi-AgE', URL_SAFE, 50),
  defineToken('ReadMe key', 'rdme_', ALPHANUMERIC, 70),
  defineToken('RubyGems key', 'rubygems_', HEX, 48),
  defineToken('Sonar token', 'sq[upa]_', HEX, 40),
  defineToken('Sourcegraph token', 'sgp_(?:local_|[a-f\\d]{16}_)?', HEX, 40),

  // Monitoring.
  defineToken('Dynatrace token', 'dt0c01\\.[^\\W_]{24}\\.', ALPHANUMERIC, 64),
  defineAmbiguousToken('Grafana token', 'glc_|glsa_|eyJrIjoi', BASE64, 32),
  defineToken('New Relic key', 'NR(?:AK|II)-', URL_SAFE, 27),
  defineToken('Sentry token', 'sntry[su]_', BASE64, 64),

  // Messaging.
  defineToken('Slack token', 'xox[abeoprs]-|xapp-', URL_SAFE, 16),
  defineToken('Slack webhook', 'hooks\\.slack\\.com/(?:services|workflows|triggers)/', '\\w/', 30),
  defineToken('Teams webhook', 'webhook\\.office\\.com/webhookb2/', '\\w@/-', 100),
  defineToken('Brevo key', 'xkeysib-', URL_SAFE, 64),
  defineToken(
    'Facebook token',
    `${DATA_START}EAA[MC](?=[^\\W_]{100})(?![^]{0,96}AAAA)`,
    ALPHANUMERIC,
    100,
  ),
  defineToken('SendGrid key', 'SG\\.[\\w-]{22}\\.', URL_SAFE, 43),
  defineExactToken('Twilio key', 'SK', `[${HEX}]{32}`),

  // Payments and shipping.
  defineToken('Stripe key', '[sr]k_(?:live|test|prod)_|whsec_', ALPHANUMERIC, 16),
  defineToken('Duffel token', 'duffel_(?:test|live)_', URL_SAFE, 43),
  defineExactToken('EasyPost key', 'EZ[AT]K', '[^\\W_]{54}'),
  defineToken('Flutterwave key', 'FLWSECK(?:_TEST)?-', ALPHANUMERIC, 12),
  defineToken('Plaid token', 'access-(?:sandbox|development|production)-', `${HEX}-`, 36),
  defineToken('Shippo token', 'shippo_(?:live|test)_', HEX, 40),
  defineToken('Shopify token', 'shp(?:at|ca|pa|ss)_', HEX, 32),
  defineToken('Square token', 'sq0(?:atp|csp)-', URL_SAFE, 22),
  defineExactToken('Square token', 'EAAA(?![^]{0,56}AAAA)', '[\\w-]{60}'),

  // Other services.
  defineExactToken('Adobe secret', 'p8e-', '[\\w-]{32}'),
  defineAmbiguousToken('Airtable token', 'pat[^\\W_]{14}\\.', HEX, 64),
  defineToken('Frame.io token', 'fio-u-', URL_SAFE, 64),
  defineToken('Intra42 secret', 's-s4t2(?:ud|af)-', HEX, 64),
  defineToken('Linear key', 'lin_api_', ALPHANUMERIC, 40),
  defineExactToken('MaxMind key', '[^\\W_]{6}_', '[^\\W_]{29}_mmk'),
  defineToken('Notion token', 'ntn_', ALPHANUMERIC, 40),
  defineAmbiguousToken('Typeform token', 'tfp_', URL_SAFE, 59),

  {
    kind: 'JSON Web Token',
    pattern: new RegExp(`${WORD_START}eyJ([\\w.-]*[\\w-])`, 'g'),
    isReal: (rest) => isMoreThanFiller(/\.e[wy3][\w-]+\.(.*)/.exec(rest)?.[1] ?? ''),
  },
  // The base64 encoding of a token's first characters, `eyJhbGciOi` or `eyJ0eXAiOi`.
  defineToken('JSON Web Token', 'ZXlKaGJHY2lPa|ZXlKMGVYQWlPa', BASE64, 80),
];
