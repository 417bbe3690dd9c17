import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { generateRandomText } from '#/testing/fake-credentials.ts';
import { maskCredentials } from './credentials.ts';
import { TOKEN_FORMATS } from './tokens.ts';

/** By kind. `{a40}` stands for 40 letters and digits, `{u40}` for uppercase and `{h40}` for hex. */
const TEMPLATES: Record<string, string> = {
  'Handoff Desk key': 'hd_{h16}_{a43}',
  'Evergences key': 'evm_{h64} evm_{a43}',
  'Anthropic key': 'sk-ant-admin01-{a95}',
  'OpenRouter key': 'sk-or-v1-{h64}',
  'OpenAI key': 'sk-{h32}',
  'Google key': 'AIza{a35}',
  'Hugging Face token': 'api_org_{a34}',
  'Groq key': 'gsk_{a52}',
  'xAI key': 'xai-{a80}',
  'Perplexity key': 'pplx-{a48}',
  'Cerebras key': 'csk-{a48}',
  'NVIDIA key': 'nvapi-{a64}',
  'LangSmith key': 'lsv2_pt_{h32}_{h10}',
  'Pinecone key': 'pcsk_{a6}_{a63}',
  'Tavily key': 'tvly-dev-{a32}',
  'Together key': 'tgp_v1_{a43}',
  'Replicate token': 'r8_{a37}',
  'Amazon Bedrock key': 'ABSK{a120}== bedrock-api-key-{a200}',
  'AWS access key': 'ABIA{b16}',
  'Azure key': '{a52}JQQJ99{a26} {a3}8Q~{a34}',
  'Alibaba Cloud key': 'LTAI{a20}',
  'ClickHouse key': '4b1d{a38}',
  'Cloudflare key': 'v1.0-{h24}-{h146}',
  'Databricks token': 'dapi{h32}',
  'Defined Networking token': 'dnkey-{u26}-{u52}',
  'DigitalOcean token': 'dop_v1_{h64}',
  'Fly.io token': 'fo1_{a43} fm2_{a120}',
  'Heroku key': 'HRKU-AA{a58}',
  'OpenShift token': 'sha256~{a43}',
  'PlanetScale token': 'pscale_pw_{a43}',
  'Pulumi token': 'pul-{h40}',
  'Scalingo token': 'tk-us-{a48}',
  'SettleMint token': 'sm_pat_{a16}',
  'Terraform token': '{a14}.atlasv1.{a67}',
  'Yandex key': 'AQVN{a36}',
  '1Password token': 'ops_eyJ{a250} A3-{u6}-{u6}-{u5}-{u5}-{u5}-{u5}',
  'age key': 'AGE-SECRET-KEY-1{u58}',
  'Authress key': 'sc_{a10}.{a4}.acc_{h12}.{a60}',
  'Doppler token': 'dp.pt.{a43} dp.st.dev.{a43}',
  'Vault token': 'hvs.{a24} hvb.{a140} s.7{a23}',
  'GitHub token': 'ghs_{a36}',
  'GitLab token': 'glagent-{a50} GR1348941{a20}',
  'Artifactory token': 'AKCp{a69} cmVmd{a59}',
  'Atlassian token': 'ATATT3{a177}={u8}',
  'Clojars token': 'CLOJARS_{h60}',
  'Docker token': 'dckr_pat_{a27}',
  'Harness token': 'pat.{a22}.{h24}.{a20}',
  'Infracost token': 'ico-{a32}',
  'npm token': 'npm_{a36}',
  'Octopus Deploy key': 'API-{u26}',
  'Postman key': 'PMAK-{h24}-{h34}',
  'Prefect key': 'pnu_{a36}',
  'PyPI token': 'pypi-AgEIcHlwaS5vcmc{a150}',
  'ReadMe key': 'rdme_{h70}',
  'RubyGems key': 'rubygems_{h48}',
  'Sonar token': 'squ_{h40}',
  'Sourcegraph token': 'sgp_{h16}_{h40}',
  'Dynatrace token': 'dt0c01.{u24}.{u64}',
  'Grafana token': 'glsa_{a32}_{h8} glc_{a80} eyJrIjoi{a80}',
  'New Relic key': 'NRAK-{u27}',
  'Sentry token': 'sntryu_{h64} sntrys_eyJ{a100}_{a43}',
  'Slack token': 'xoxo-{h32}',
  'Slack webhook': 'hooks.slack.com/workflows/{a50}',
  'Teams webhook': 'webhook.office.com/webhookb2/{h36}@{h36}/IncomingWebhook/{h32}/{h36}',
  'Brevo key': 'xkeysib-{h64}-{a16}',
  'Facebook token': 'EAAM{a120}',
  'SendGrid key': 'SG.{a22}.{a43}',
  'Twilio key': 'SK{h32}',
  'Stripe key': 'sk_prod_{a24}',
  'Duffel token': 'duffel_live_{a43}',
  'EasyPost key': 'EZAK{a54}',
  'Flutterwave key': 'FLWSECK_TEST-{h32}',
  'Plaid token': 'access-production-{h8}-{h4}-{h4}-{h4}-{h12}',
  'Shippo token': 'shippo_live_{h40}',
  'Shopify token': 'shpat_{h32}',
  'Square token': 'sq0atp-{a22} EAAA{a60}',
  'Adobe secret': 'p8e-{a32}',
  'Airtable token': 'pat{a14}.{h64}',
  'Frame.io token': 'fio-u-{a64}',
  'Intra42 secret': 's-s4t2ud-{h64}',
  'Linear key': 'lin_api_{a40}',
  'MaxMind key': '{a6}_{a29}_mmk',
  'Notion token': 'ntn_{a46}',
  'Typeform token': 'tfp_{a44}_{a14}',
  'JSON Web Token': 'ZXlKaGJHY2lPaU{a120}',
};

function fillTemplate(template: string, seed: number): string {
  return template.replace(
    /\{(\w)(\d+)\}/g,
    (_, alphabet: string, digits: string, index: number) => {
      const length = Number(digits);
      const text = generateRandomText(`${template} ${index} ${seed}`, length + 8).slice(0, length);
      if (alphabet === 'a') return text;
      if (alphabet === 'u') return text.toUpperCase();
      // Base32.
      if (alphabet === 'b') return text.toUpperCase().replace(/[0189]/g, '7');
      return createHash('shake256', { outputLength: length })
        .update(text)
        .digest('hex')
        .slice(length);
    },
  );
}

it.each([...new Set(TOKEN_FORMATS.map(({ kind }) => kind))])('masks a whole %s', (kind) => {
  for (const template of TEMPLATES[kind]!.split(' ')) {
    for (let seed = 0; seed < 20; seed++) {
      const text = `Use ${fillTemplate(template, seed)} today.`;
      expect(maskCredentials(text), text).toBe(`Use [masked ${kind}] today.`);
    }
  }
});
