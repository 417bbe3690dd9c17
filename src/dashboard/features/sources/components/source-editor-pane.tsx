import { Suspense, useRef, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { focusClosestPane } from '#/dashboard/components/layout/panes.tsx';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Loading } from '#/dashboard/components/ui/spinner.tsx';
import {
  buildSourceUrl,
  type SourceParams,
} from '#/dashboard/features/sources/utils/source-params.ts';
import { isEscapeFromText } from '#/dashboard/lib/keyboard.ts';
import { lazyWithPreload } from '#/dashboard/lib/lazy-with-preload.tsx';

const SourceEditor = lazyWithPreload(
  async () => (await import('./source-editor.tsx')).SourceEditor,
);

export function SourceEditorPane({ params: { key, q } }: { params: SourceParams }): ReactNode {
  const [, navigate] = useLocation();
  const headingRef = useRef<HTMLHeadingElement>(null);
  function closeEditor(key: string | undefined): void {
    focusClosestPane(headingRef.current);
    navigate(buildSourceUrl({ key, q }), { replace: true });
  }
  return (
    <div className="contents" onKeyDown={(event) => isEscapeFromText(event) && closeEditor(key)}>
      <h2 ref={headingRef} className="text-xl font-semibold tracking-tight wrap-anywhere">
        <RevealedText text={key ? `Revise ${key}` : 'New source'} />
      </h2>
      <Suspense fallback={<Loading />}>
        <SourceEditor
          recordKey={key}
          onCancel={() => closeEditor(key)}
          onSaved={(pin) => closeEditor(pin.key)}
        />
      </Suspense>
    </div>
  );
}
