import { clsx } from 'clsx';
import { memo, type ReactNode } from 'react';
import { revealHiddenCharacters } from './revealed-text.tsx';

const CHUNK_LENGTH = 8000;

/** Renders text of any length. All of it is in the DOM, but only visible chunks are laid out. */
export const LongText = memo(function LongText({ text }: { text: string }): ReactNode {
  return (
    <div className="font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap [tab-size:4]">
      {splitIntoChunks(text).map((chunk, index) => (
        <div
          key={index}
          className={clsx(
            '[unicode-bidi:plaintext]',
            index > 0 && '[contain-intrinsic-block-size:auto_150rem] [content-visibility:auto]',
          )}
        >
          {revealHiddenCharacters(chunk)}
        </div>
      ))}
    </div>
  );
});

/** Splits after a newline if possible, otherwise after a space, and never in a surrogate pair. */
function splitIntoChunks(text: string): string[] {
  const chunks: string[] = [];
  for (let start = 0; start < text.length;) {
    let chunk = text.slice(start, start + CHUNK_LENGTH);
    if (start + CHUNK_LENGTH < text.length) {
      const end = chunk.lastIndexOf('\n') + 1 || chunk.lastIndexOf(' ') + 1;
      chunk = end > 0 ? chunk.slice(0, end) : chunk.replace(/[\ud800-\udbff]$/, '');
    }
    chunks.push(chunk);
    start += chunk.length;
  }
  return chunks;
}
