import { isIdentifier } from './placeholders.ts';

export const PRIVATE_KEY = 'private key';

const HEADER = /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-{0,5}/;
/** A header and its text, up to an end line, the next header or the end of the text. */
const PEM_BLOCK = new RegExp(
  `(${HEADER.source})([^]*?)(-----END [A-Z\\d ]{0,40}-----|(?=-----BEGIN )|$)`,
  'g',
);
const BASE64_RUN = /(?<!\\)[A-Za-z\d+/]+=*/g;
/** What can precede a line of key data: whitespace, escaped newlines, quoting and PEM attributes. */
const LINE_SEPARATOR =
  /^(?:[\s"',>#+]|\\+[rn]|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]*(?=[\n\\]))*$/;

function isKeyData(run: string): boolean {
  return run.length >= 24 && /[A-WYZ]/.test(run) && /[a-z]/.test(run) && !isIdentifier(run);
}

/** The end offset of the key data that starts `body`, or 0 when `body` starts with other text. */
function findKeyDataEnd(body: string): number {
  let end = 0;
  // An escaped newline becomes two spaces, so that its letter does not join the next run.
  const unescaped = body.replace(/\\[rn]/g, '  ');
  for (const { 0: run, index } of unescaped.matchAll(BASE64_RUN)) {
    const isData = isKeyData(run) || (end > 0 && run.length >= 64);
    if (!isData && end === 0) continue;
    const separator = body.slice(end, index);
    if (separator.length > 300 || !LINE_SEPARATOR.test(separator)) break;
    if (!isData) return /=$|[a-z][A-Z]\w*[A-Z\d]/.test(run) ? index + run.length : end;
    end = index + run.length;
  }
  return end;
}

/** Base64 text, which may be wrapped into lines. */
const BASE64_BLOCK =
  /[A-Za-z\d+/]{60}[A-Za-z\d+/]*(?:\r?\n[ \t]*[A-Za-z\d+/]{60}[A-Za-z\d+/]*)*(?:\r?\n[ \t]*[A-Za-z\d+/]+(?==))?=*/g;
/** `PRIVATE KEY` at each of the three base64 alignments. */
const ENCODED_HEADER = /UFJJVkFURSBLRV|BSSVZBVEUgS0VZ|QUklWQVRFIEtFW/;
/** The start of a PEM body without its header: RSA in PKCS #8 and PKCS #1, EC, and OpenSSH. */
const BODY_START =
  /MII\w{2,3}IBA(?:DANBgkqhkiG9w0BAQEFAAS|AKC)|MIGHAgEAMBMGByqGSM49|MHcCAQEEI|b3BlbnNzaC1rZXktdjE/;

/** Matches a part of every private key that is written without a readable header. */
export const ENCODED_KEY_HINT = new RegExp(`${ENCODED_HEADER.source}|${BODY_START.source}`);

function isEncodedKey(block: string): boolean {
  if (block.slice(0, 40).search(BODY_START) === 0) return true;
  const data = block.replace(/[\s=]/g, '');
  if (!ENCODED_HEADER.test(data)) return false;
  // Any offset can be the first character, since a name or an escape may be joined to the data.
  return [0, 1, 2, 3].some((offset) => {
    const decoded = atob(data.slice(offset, data.length - ((data.length - offset) % 4)));
    return decoded.matchAll(PEM_BLOCK).some(([, , body = '']) => findKeyDataEnd(body) > 0);
  });
}

type KeyMask = (key: string, offset: number) => string;

/** Replaces each private key in `text` with the result of `mask`, given the key and its offset. */
export function replacePrivateKeys(text: string, mask: KeyMask): string {
  return text.replace(
    PEM_BLOCK,
    (block, header: string, body: string, footer: string, offset: number) => {
      if (footer) return body.match(BASE64_RUN)?.some(isKeyData) ? mask(block, offset) : block;
      const end = findKeyDataEnd(body);
      // Full lines of key data can also follow other text, such as the prefix of each log line.
      const rest = body
        .slice(end)
        .replace(BASE64_RUN, (run) =>
          run.length >= 64 && isKeyData(run) ? mask(run, offset) : run,
        );
      return (end > 0 ? mask(header + body.slice(0, end), offset) : header) + rest;
    },
  );
}

/** As `replacePrivateKeys`, for a PEM file in base64 and for a PEM body without its header. */
export function replaceEncodedKeys(text: string, mask: KeyMask): string {
  if (!ENCODED_KEY_HINT.test(text)) return text;
  return text.replace(BASE64_BLOCK, (block, offset: number) =>
    isEncodedKey(block) ? mask(block, offset) : block,
  );
}

/** The indexes of the elements that are key data, in a PEM file stored as an array of lines. */
export function findPrivateKeyLines(lines: readonly unknown[]): Set<number> {
  const indexes = new Set<number>();
  let isInBlock = false;
  for (const [index, line] of lines.entries()) {
    if (typeof line !== 'string') isInBlock = false;
    else if (HEADER.test(line)) isInBlock = !line.includes('-----END');
    else if (isInBlock) {
      const data = line.trim();
      const isBase64 = /^[A-Za-z\d+/=]+$/.test(data);
      if (isBase64 && (indexes.has(index - 1) || isKeyData(data))) indexes.add(index);
      else isInBlock = /^$|^[\w-]+: /.test(data);
    }
  }
  return indexes;
}
