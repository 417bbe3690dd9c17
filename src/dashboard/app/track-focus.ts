const GROUP_SELECTOR = 'main :is(section, fieldset, form, [tabindex]), dialog';
const PANE_SELECTOR = '[data-pane=list], [data-pane=detail]';

const isVisible = (element: Element): boolean => element.getClientRects().length > 0;

/**
 * Restores focus when the focused control is removed or hidden, as Re-pin and a toast's Undo are
 * after a click. Focus moves to the nearest visible ancestor group, or else to the first pane.
 */
export function trackFocus(main: HTMLElement): () => void {
  /** The focused element and its ancestors, saved because a removed element has no parent. */
  let focusPath: HTMLElement[] = [];

  const observer = new MutationObserver(() => {
    const [focused, ...ancestors] = focusPath;
    const { activeElement, body } = document;
    if (!focused || (activeElement !== body && activeElement !== focused)) return;
    if (isVisible(focused)) return;
    const groups = ancestors.filter((ancestor) => ancestor.matches(GROUP_SELECTOR));
    const fallback = [...groups, ...main.querySelectorAll<HTMLElement>(PANE_SELECTOR), main].find(
      isVisible,
    );
    if (fallback && !fallback.hasAttribute('tabindex')) fallback.tabIndex = -1;
    fallback?.focus({ preventScroll: true });
  });

  function handleFocusIn(event: FocusEvent): void {
    // An earlier focus handler may already have moved focus to another element.
    if (event.target !== document.activeElement) return;
    focusPath = event.composedPath().filter((node) => node instanceof HTMLElement);
    observer.disconnect();
    for (const ancestor of focusPath.slice(1)) {
      observer.observe(ancestor, { childList: true, attributeFilter: ['class'] });
    }
  }

  document.addEventListener('focusin', handleFocusIn);
  return () => {
    document.removeEventListener('focusin', handleFocusIn);
    observer.disconnect();
  };
}
