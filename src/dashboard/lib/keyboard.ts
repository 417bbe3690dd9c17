import type { KeyboardEvent as ReactKeyboardEvent } from 'react';

/** Whether `event` is part of an IME composition, as when Enter confirms a Japanese word. */
export function isComposing(event: KeyboardEvent | ReactKeyboardEvent): boolean {
  const { isComposing, keyCode } = 'nativeEvent' in event ? event.nativeEvent : event;
  // Safari ends the composition before this event, so only `keyCode` 229 identifies it.
  return isComposing || keyCode === 229;
}

/** Maps a key in a search box to an index offset in its result list, or to a selection. */
export function getListKey(event: ReactKeyboardEvent): 1 | -1 | 'choose' | undefined {
  if (isComposing(event)) return undefined;
  return ({ ArrowDown: 1, ArrowUp: -1, Enter: 'choose' } as const)[event.key];
}

/** Returns a keydown listener that calls `handler` on Enter and prevents implicit submission. */
export function onEnter(handler: () => void): (event: ReactKeyboardEvent) => void {
  return (event) => {
    if (event.key !== 'Enter' || isComposing(event) || event.defaultPrevented) return;
    event.preventDefault();
    handler();
  };
}

/** Detects Escape in a text field, where global shortcuts do not run and the form must handle it. */
export function isEscapeFromText(event: ReactKeyboardEvent): boolean {
  if (event.key !== 'Escape' || event.defaultPrevented || isComposing(event)) return false;
  return (event.target as Element).matches('textarea, input:not([type])');
}

/** Detects Mod+Enter, which submits a form from any field. */
export function isSubmitChord(event: ReactKeyboardEvent): boolean {
  return event.key === 'Enter' && (event.ctrlKey || event.metaKey) && !isComposing(event);
}
