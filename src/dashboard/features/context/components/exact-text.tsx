import { clsx } from 'clsx';
import { memo, type ReactNode } from 'react';
import type { ContextFormat } from '#/core/context/request.ts';
import { getContextParts, type Context } from '#/core/context/text.ts';
import { revealHiddenCharacters } from '#/dashboard/components/text/revealed-text.tsx';

/** Renders one block per handoff, so that a budget change lays out only the added handoffs. */
export function ExactText({
  context,
  format,
}: {
  context: Context;
  format: ContextFormat;
}): ReactNode {
  return (
    <pre
      data-testid="exact-text"
      dir="ltr"
      className="flex flex-col gap-1 p-4 font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap"
    >
      {getContextParts(context, format).map((text, index) => {
        const handoff = context.handoffs[index - 1];
        return (
          <ContextPart
            key={handoff?.key ?? (index ? 'end' : 'start')}
            text={text}
            isHandoff={handoff !== undefined}
          />
        );
      })}
    </pre>
  );
}

const ContextPart = memo(function ContextPart({
  text,
  isHandoff,
}: {
  text: string;
  isHandoff: boolean;
}): ReactNode {
  return (
    <span
      className={clsx(
        'block border-l-2 pl-3 [contain-intrinsic-height:auto_20rem] [content-visibility:auto]',
        isHandoff ? 'border-accent' : 'border-line-strong text-faint',
      )}
    >
      <bdi>{revealHiddenCharacters(text)}</bdi>
    </span>
  );
});
