// `crypto.randomUUID` is unavailable on plain HTTP pages, so these use `getRandomValues`.

export function generateRandomHex(byteCount: number): string {
  return crypto.getRandomValues(new Uint8Array(byteCount)).toHex();
}

export function generateRequestId(): string {
  return `req-${generateRandomHex(16)}`;
}
