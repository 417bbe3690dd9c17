import { useEffect, useState, type ReactNode } from 'react';
import type { SnapshotFile } from '#/core/snapshots/snapshot.ts';

/** A small file can declare dimensions that would take gigabytes to decode. */
const MAX_PIXELS = 50_000_000;

const ISSUES = {
  invalid: 'The image cannot be decoded.',
  oversized: 'The image has too many pixels to display.',
};

interface FileImageProps {
  image: NonNullable<SnapshotFile['image']>;
  label: string;
}

/** Uses a `blob:` URL, which only this page's scripts can create and which makes no request. */
export function FileImage({ image: { type, base64 }, label }: FileImageProps): ReactNode {
  const [url, setUrl] = useState<string>();
  const [status, setStatus] = useState<'loading' | 'loaded' | keyof typeof ISSUES>('loading');
  useEffect(() => {
    try {
      const objectUrl = URL.createObjectURL(new Blob([Uint8Array.fromBase64(base64)], { type }));
      setUrl(objectUrl);
      setStatus('loading');
      return () => URL.revokeObjectURL(objectUrl);
    } catch {
      setStatus('invalid');
    }
  }, [type, base64]);

  if (status === 'invalid' || status === 'oversized') {
    return <p className="p-3 text-warn">{ISSUES[status]}</p>;
  }
  return (
    <div className="p-3">
      <img
        src={url}
        alt={label}
        // A browser reads the dimensions on load, but decodes the pixels only to paint them.
        hidden={status === 'loading'}
        onLoad={({ currentTarget: { naturalWidth, naturalHeight } }) =>
          setStatus(naturalWidth * naturalHeight > MAX_PIXELS ? 'oversized' : 'loaded')
        }
        onError={() => setStatus('invalid')}
        className="max-w-full rounded-sm border"
      />
    </div>
  );
}
