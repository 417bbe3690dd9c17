/** Tried in order. Lossy encoding alone is usually enough, and keeps small text legible. */
const SCALES = [1, 0.75, 0.5, 0.35, 0.25];
const QUALITY = 0.8;

export interface ShrunkImage {
  file: File;
  width: number;
  height: number;
}

/** Re-encodes `file` within `maxBytes`. Returns undefined if it cannot be decoded or made to fit. */
export async function shrinkImage(file: File, maxBytes: number): Promise<ShrunkImage | undefined> {
  let bitmap: ImageBitmap | undefined;
  try {
    bitmap = await createImageBitmap(file);
    for (const scale of SCALES) {
      const width = Math.ceil(bitmap.width * scale);
      const height = Math.ceil(bitmap.height * scale);
      const blob = await encodeBitmap(bitmap, width, height);
      if (blob.size > maxBytes) continue;
      const name = `${file.name.replace(/\.\w+$/, '')}.${blob.type.replace('image/', '')}`;
      return { file: new File([blob], name, { type: blob.type }), width, height };
    }
    return undefined;
  } catch {
    return undefined;
  } finally {
    bitmap?.close();
  }
}

async function encodeBitmap(bitmap: ImageBitmap, width: number, height: number): Promise<Blob> {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d');
  if (!context) throw new Error('OffscreenCanvas has no 2d context.');
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, width, height);
  const blob = await canvas.convertToBlob({ type: 'image/webp', quality: QUALITY });
  // A browser without a WebP encoder returns a PNG.
  return blob.type === 'image/webp'
    ? blob
    : canvas.convertToBlob({ type: 'image/jpeg', quality: QUALITY });
}
