// Built at run time, so that the repository holds nothing that a secret scanner would report.
import { createHash } from 'node:crypto';

/** Letters and digits that look random and are the same on every run. */
export function generateRandomText(seed: string, length: number): string {
  const bytes = createHash('shake256', { outputLength: 2 * length }).update(seed);
  return bytes.digest('base64').replace(/[+/=]/g, '').slice(0, length);
}

const base64 = (text: string) => Buffer.from(text).toString('base64');
const base64url = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');
const pemLine = (edge: string) => `-----${edge} RSA PRIVATE KEY-----`;

export interface FakeCredential {
  /** As `findCredentials` names it. */
  kind: string;
  /** The credential as someone would paste it. */
  text: string;
  /** The part of `text` that must never be shown, logged or stored. */
  secret: string;
}

function defineFake(kind: string, before: string, secret: string, after = ''): FakeCredential {
  return { kind, text: before + secret + after, secret };
}

export const FAKE_CREDENTIALS: FakeCredential[] = [
  defineFake('GitHub token', 'ghp_', generateRandomText('github', 36)),
  defineFake(
    'GitHub token',
    'github_pat_',
    `${generateRandomText('pat', 22)}_${generateRandomText('github', 59)}`,
  ),
  defineFake('Handoff Desk key', `hd_${'3f'.repeat(8)}_`, generateRandomText('own', 43)),
  defineFake(
    'private key',
    `${pemLine('BEGIN')}\n`,
    generateRandomText('pem', 64),
    `\n${pemLine('END')}`,
  ),
  defineFake('AWS access key', 'AKIA', generateRandomText('aws', 16).toUpperCase()),
  defineFake('AWS secret key', 'aws_secret_access_key = ', generateRandomText('aws secret', 40)),
  defineFake('GitLab token', 'glpat-', generateRandomText('gitlab', 20)),
  defineFake('Slack token', 'xoxb-', `2048113-7719204-${generateRandomText('slack', 24)}`),
  defineFake(
    'Slack webhook',
    'hooks.slack.com/services/',
    `T024BE7LD/B01K9QZ4M/${generateRandomText('hook', 24)}`,
  ),
  defineFake('Stripe key', 'sk_live_', generateRandomText('stripe', 24)),
  defineFake('Google key', 'AIza', generateRandomText('google', 35)),
  defineFake('OpenAI key', 'sk-', generateRandomText('openai', 48)),
  defineFake(
    'OpenAI key',
    'sk-proj-',
    `${generateRandomText('project', 20)}_${generateRandomText('openai', 100)}`,
  ),
  defineFake('Anthropic key', 'sk-ant-api03-', generateRandomText('anthropic', 95)),
  defineFake('npm token', 'npm_', generateRandomText('npm', 36)),
  defineFake('Hugging Face token', 'hf_', generateRandomText('hugging face', 34)),
  defineFake(
    'JSON Web Token',
    `${base64url({ alg: 'HS256' })}.${base64url({ sub: 'mira' })}.`,
    generateRandomText('jwt', 43),
  ),
  defineFake('bearer token', 'Authorization: Bearer ', generateRandomText('bearer', 32)),
  defineFake(
    'password in a URL',
    'postgres://app:',
    generateRandomText('url', 12),
    '@db.example.com/app',
  ),
  defineFake(
    'basic authentication',
    'Authorization: Basic ',
    base64(`mira:${generateRandomText('basic', 14)}`),
  ),
  defineFake('Groq key', 'gsk_', generateRandomText('groq', 52)),
  defineFake('Evergences key', 'evm_', generateRandomText('evergences', 43)),
];

/** One credential of that kind; by default, a GitHub token. */
export function buildFakeCredential(kind = 'GitHub token'): string {
  const found = FAKE_CREDENTIALS.find((credential) => credential.kind === kind);
  if (!found) throw new Error(`There is no fake credential of the kind "${kind}".`);
  return found.text;
}
