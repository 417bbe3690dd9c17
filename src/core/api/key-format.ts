import { generateRandomHex } from './ids.ts';

const KEY = /^hd_([0-9a-f]{16})_[A-Za-z0-9_-]{43}$/;

export function generateKey(): { key: string; credential_id: string } {
  const credential_id = generateRandomHex(8);
  const secret = crypto
    .getRandomValues(new Uint8Array(32))
    .toBase64({ alphabet: 'base64url', omitPadding: true });
  return { key: `hd_${credential_id}_${secret}`, credential_id };
}

/** The credential id inside one of our keys; undefined for another service's key. */
export function getCredentialId(key: string): string | undefined {
  return KEY.exec(key)?.[1];
}
