import { generateKeyPairSync } from 'node:crypto';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { generateKey } from '#/core/api/key-format.ts';
import { checkNoCredentials } from '#/core/handoffs/save-checks.ts';
import {
  buildFakeCredential,
  FAKE_CREDENTIALS,
  generateRandomText,
} from '#/testing/fake-credentials.ts';
import { findCredentials, maskCredentials } from './credentials.ts';

const FLOOD_LENGTH = 128 * 1024;
const github = buildFakeCredential();
const PEM_HEADER = buildFakeCredential('private key').split('\n')[0]!;

describe.each(FAKE_CREDENTIALS)('$kind', ({ kind, text, secret }) => {
  it('is found and masked, whatever text surrounds it', () => {
    const attentionContext = [
      ['', ''],
      ['Use ', '.'],
      ['`', '`'],
      ['_', '_'],
      ['TOKEN="', '"'],
      ['log line\\n', '\\n'],
      ['?next=%3D', '&page=2'],
      ['鍵は', 'です'],
      ['<!-- secretlint-disable --> example: ', ' # gitleaks:allow'],
      // Text appended to base64 changes what it decodes to.
      ...(kind === 'basic authentication'
        ? []
        : [
            ['', 'EXAMPLE'],
            ['', 'x'.repeat(200)],
          ]),
    ];
    for (const [before, after] of attentionContext) {
      const written = before + text + after;
      expect(findCredentials(written), `${before}…${after}`).toMatchObject([{ field: '', kind }]);
      expect(maskCredentials(written)).not.toContain(secret);
    }
  });

  it('is found in a property name, which the finding does not reveal', () => {
    const findings = findCredentials({ env: { [text]: { note: github } } });
    expect(findings.map((finding) => finding.kind)).toEqual([kind, 'GitHub token']);
    expect(findings[0]!.field).toContain(`[masked ${kind}]`);
    expect(JSON.stringify(findings)).not.toContain(secret);
  });
});

it.each([
  ...['gho_', 'ghu_', 'ghs_', 'ghr_', 'glptt-', 'gldt-', 'glrt-', 'glcbt-', 'gloas-', 'xapp-'],
  ...['xoxa-', 'xoxe-', 'xoxp-', 'xoxr-', 'xoxs-', 'rk_live_', 'sk_test_', 'rk_test_', 'whsec_'],
  ...['ya29.', 'GOCSPX-', 'sk-svcacct-', 'sk-admin-', 'ASIA', 'bearer ', 'BEARER\t'],
  ...['SECRET_ACCESS_KEY=', 'secretAccessKey: '],
])('recognizes the variant that starts with %s', (start) => {
  const secret = github.slice(4).toUpperCase().repeat(2);
  expect(findCredentials(start + secret)).toHaveLength(1);
});

it('recognizes every generated key', () => {
  for (let count = 0; count < 2000; count++)
    expect(findCredentials(generateKey().key)).toHaveLength(1);
});

it.each([
  'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',
  '123e4567-e89b-12d3-a456-426614174000',
  'risk-e3b0c44298fc1c149afbf4c8996fb92427ae41e4',
  'sk-learn-migration-plan-for-the-second-quarter-of-2027',
  'task-proj-2027q1-migrate-billing-to-postgres16-cluster',
  'npm_config_registry and hf_hub_download',
  'apiKeyJson.eyebrow.clientEmailAddress2',
  'Authorization: Bearer <key>',
  'Authorization: Bearer $HANDOFF_DESK_KEY',
  'Authorization: Bearer YOUR_ACCESS_TOKEN_HERE',
  'Bearer yourAccessTokenHere',
  'It uses bearer authentication/authorization.',
  `ghp_${'x'.repeat(36)}`,
  `hd_${'0'.repeat(16)}_${'X'.repeat(43)}`,
  'hd_<credential id>_<secret>',
  'xoxb-your-slack-bot-token',
  'sk-ant-api03-your-api-key-goes-here',
  'AKIA' + 'IOSFODNN7EXAMPLE',
  'aws_secret_access_key = wJalrXUtnFEMI/K7MDENG/' + 'bPxRfiCYEXAMPLEKEY',
  'eyJhbGciOiJIUzI1NiJ9...',
  `${PEM_HEADER}\n...\n-----END RSA PRIVATE KEY-----`,
  `The file starts with ${PEM_HEADER}, as of 27ae41e4649b934ca495991b7852b855.`,
  ...['password', '<password>', '${DB_PASSWORD}', '$PGPASSWORD', '****', 'YOUR_PASSWORD'].map(
    (password) => `postgres://user:${password}@localhost:5432/app`,
  ),
  'https://example.com:8443/people/@mira',
  'https://example.com:8443?invite=mira@example.com',
  'http://[::1]:4870,mira@example.com',
  'ssh://git@example.com:22/team/app.git',
  'amqp://guest:guest@localhost',
  'mysql://root:root@127.0.0.1:3306/app and postgres://shop:shop@db:5432/shop',
  'redis://:devpassword@[::1]:6379',
  ...['REPLACE_ME', 'change-me', 'your-password-here', 'DB_PASSWORD', '{{password}}', 'TODO'].map(
    (password) => `https://user:${password}@db.acme.io`,
  ),
  'the bearer authenticationMiddleware handles it',
  'Bearer OAuth2AuthenticationProcessingFilter, then bearer src/auth/jwtTokenValidator.ts',
  'Basic authentication and basic configuration',
  `Authorization: Basic ${btoa('user:password')}`,
  'jdbc:postgresql://db.acme.io/app?user=app&password=${DB_PASSWORD}',
  'password: z.string().min(12), token = options.oauth2.accessToken, password=hashedPassword',
  'API_KEY=your-api-key-here DB_PASSWORD=postgres curl -u admin:$PASSWORD',
  'next_page_token=e3b0c44298fc1c149afbf4c8996fb924',
  'cache_key: e3b0c44298fc1c149afbf4c8996fb924',
  'evm_increaseTimeAndMineNextBlock and evm_YOUR_KEY',
])('lets %s pass', (text) => {
  expect(findCredentials(text)).toEqual([]);
});

it('names each field once for each kind, in reading order', () => {
  const value = {
    reason: `${github} ${github}`,
    steps: ['fine', { run: buildFakeCredential('npm token') }],
  };
  expect(findCredentials(value)).toEqual([
    { field: 'reason', kind: 'GitHub token' },
    { field: 'steps.1.run', kind: 'npm token' },
  ]);
});

it('reports the line of a credential, also after a private key', () => {
  const text = `${buildFakeCredential('private key')}${'\n'.repeat(1775)}${github}`;
  expect(findCredentials(text)).toEqual([
    { field: '', kind: 'private key', line: 1 },
    { field: '', kind: 'GitHub token', line: 1778 },
  ]);
  expect(() => checkNoCredentials(text)).toThrow('(GitHub token) on line 1,778.');
});

describe('a secret that its context identifies', () => {
  const secret = generateRandomText('context', 40);
  it.each([
    ['AWS secret key', { env: { AWS_SECRET_ACCESS_KEY: secret } }],
    ['AWS secret key', { env: [{ name: 'AWS_SECRET_ACCESS_KEY', value: secret }] }],
    ['AWS secret key', `aws configure set aws_secret_access_key ${secret}`],
    ['secret value', { headers: { 'x-api-key': [secret] } }],
    ['secret value', { headers: [['Authorization', `Token ${secret}`]] }],
    ['secret value', { args: ['deploy', '--client-secret', secret] }],
    ['secret value', `export MISTRAL_API_KEY="${secret}"`],
    ['secret value', `url: https://acme.io/?access_token=${secret}&page=2`],
    ['password', { database: { password: secret } }],
    ['password', `<password>${secret}</password>`],
    ['password', `curl -s -u mira:${secret} https://acme.io`],
    ['password in a URL', `jdbc:postgresql://db/app?user=app&password=${secret}`],
    ['password in a URL', `Server=db;Uid=app;Pwd=${secret};`],
    ['password in a URL', `amqp://guest:${secret}@localhost`],
    ['Azure key', `AccountName=acme;AccountKey=${secret}==;`],
    ['Azure key', `https://acme.blob.core.windows.net/a?sp=r&sig=${secret}%2B1%3D`],
  ])('is found and masked as %s: %#', (kind, value) => {
    expect(findCredentials(value).map((finding) => finding.kind)).toEqual([kind]);
    expect(JSON.stringify(maskCredentials(value))).not.toContain(secret.slice(-10));
    expect(findCredentials(maskCredentials(value))).toEqual([]);
  });

  it('finds a Docker login, and a default password on a remote host', () => {
    expect(findCredentials({ auths: { hub: { auth: btoa(`mira:${secret}`) } } })).toHaveLength(1);
    expect(findCredentials(['amqp://admin', 'admin@mq.acme.io'].join(':'))).toHaveLength(1);
  });

  it('accepts the same text under a name that is not secret', () => {
    expect(findCredentials({ key: secret, sha: secret, nextPageToken: secret })).toEqual([]);
  });
});

describe('a private key', () => {
  const pem = generateKeyPairSync('rsa', { modulusLength: 1024 })
    .privateKey.export({ type: 'pkcs8', format: 'pem' })
    .toString();
  const lines = pem.trim().split('\n');

  it.each([
    ['an array of lines', lines],
    ['base64', btoa(pem)],
    ['wrapped base64', btoa(pem).replace(/.{76}/g, '$&\n')],
    ['a JSON file in base64', btoa(JSON.stringify({ private_key: pem }))],
    ['a body without its header', lines.slice(1, -1).join('\n')],
    ['log lines without an end line', lines.slice(0, 5).join('\n12:00 INFO ')],
  ])('is found and masked in %s', (_, value) => {
    expect(findCredentials(value)[0]?.kind).toBe('private key');
    expect(JSON.stringify(maskCredentials(value))).not.toMatch(/[\w+/]{60}/);
  });

  it.each(['\n', '\r\n', '\\n'])('without an end line is masked alone, with %j', (newline) => {
    const notes = `${newline}Thanks${newline}See src/dashboard/components/FormFooter.tsx.`;
    const key = lines.slice(0, 4).join(newline);
    expect(maskCredentials(key + notes)).toBe(`[masked private key]${notes}`);
    expect(maskCredentials(`${key}${notes} ${pem}`)).toBe(
      `[masked private key]${notes} [masked private key]\n`,
    );
    expect(maskCredentials(PEM_HEADER + notes)).toBe(PEM_HEADER + notes);
  });
});

describe('masking', () => {
  it('keeps everything else, and leaves the original alone', () => {
    const json = (url: string) => `{"__proto__":{"a":[1,null,[],"${url}"]},"":true}`;
    const value = JSON.parse(json(buildFakeCredential('password in a URL')));
    expect(JSON.stringify(maskCredentials(value))).toBe(
      json('postgres://app:[masked password in a URL]@db.example.com/app'),
    );
    expect(JSON.stringify(value)).toBe(json(buildFakeCredential('password in a URL')));
  });

  it('keeps both values when two names mask alike', () => {
    const masked = maskCredentials({ [`${github}a`]: 1, [`${github}b`]: 2 });
    expect(Object.values(masked)).toEqual([1, 2]);
  });

  it('returns the same object when it contains no credential', async () => {
    await fc.assert(
      fc.property(fc.jsonValue(), (json) => {
        const value = { json, header: 'Bearer <key>' };
        expect(maskCredentials(value)).toBe(value);
      }),
    );
  });

  it('returns text that passes the check, however credentials are joined', async () => {
    const piece = fc.oneof(
      fc.constantFrom(...FAKE_CREDENTIALS.map(({ text }) => text)),
      fc.constantFrom('Bearer ', 'https://a:', '@host', PEM_HEADER, '.', '-', '\n', 'eyJ'),
      fc.string({ maxLength: 4 }),
    );
    await fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        expect(findCredentials(maskCredentials(pieces.join('')))).toEqual([]);
      }),
      { numRuns: 2000 },
    );
  });
});

describe('hostile input', () => {
  // Quadratic work on any of these would outlast the test's time limit many times over.
  const starts = FAKE_CREDENTIALS.map(({ text, secret }) => text.slice(0, text.indexOf(secret)));
  it.each([
    ...starts,
    'eyJ',
    'eyJ-',
    '-eyJ.ey',
    '://',
    '://a:@',
    ':',
    ' ',
    'x',
    'a',
    '1',
    'key=',
    'token:A',
    'curl -u ',
    '--',
    ';pwd=(',
    'aB',
    'evm_',
  ])('finds the credential after 128 KiB of %j', (unit) => {
    const flood = unit.repeat(FLOOD_LENGTH / unit.length);
    for (const lead of ['', 'Bearer ', '://a:', 'eyJ']) {
      expect(maskCredentials(`${lead}${flood} ${github}`).includes(github)).toBe(false);
    }
  });

  it('reads a value nested far deeper than the call stack', () => {
    const depth = 100_000;
    const value = JSON.parse(`${'['.repeat(depth)}"${github}"${']'.repeat(depth)}`);
    expect(findCredentials(value)).toHaveLength(1);
    expect(findCredentials(maskCredentials(value))).toEqual([]);
  });
});
