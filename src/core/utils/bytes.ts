const encoder = new TextEncoder();

export function getUtf8Length(text: string): number {
  return encoder.encode(text).length;
}
