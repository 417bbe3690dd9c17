import type { LucideIcon } from 'lucide-react';
import { useLayoutEffect, useRef } from 'react';
import { isDialogOpen } from '#/dashboard/stores/dialogs.ts';
import { DISABLED_REASON_TOAST_ID, toast } from '#/dashboard/stores/toast.ts';
import { isComposing } from './keyboard.ts';

/** A command available to the user. Buttons, shortcuts, the palette and the help all use it. */
export interface Action {
  label: string;
  group: string;
  icon?: LucideIcon;
  /** Shortcuts such as `c`, `Shift+j`, `Mod+k` or the sequence `g i`. The first is displayed. */
  keys?: readonly string[];
  disabledReason?: string;
  /** A navigation action repeats while its key is held, and is omitted from the palette. */
  isNavigation?: boolean;
  run: () => void;
}

const registrations: { current: readonly Action[] }[] = [];

/** Registers `actions` while the component is mounted. */
export function useActions(actions: readonly Action[]): void {
  const registration = useRef(actions);
  useLayoutEffect(() => {
    registration.current = actions;
  });
  useLayoutEffect(() => {
    registrations.unshift(registration);
    return () => void registrations.splice(registrations.indexOf(registration), 1);
  }, []);
}

export function getRegisteredActions(): Action[] {
  return registrations.flatMap((registration) => registration.current);
}

export function runAction({ disabledReason, run }: Action): void {
  if (disabledReason) toast({ id: DISABLED_REASON_TOAST_ID, title: disabledReason });
  else run();
}

const TEXT_INPUT_SELECTOR =
  'input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]';
const ENTER_TARGET_SELECTOR = 'a, button, summary, input';
/** Arrow keys run shortcuts only on these elements. Elsewhere they keep their native behaviour. */
const ARROW_SHORTCUT_SELECTOR = 'body, main, [data-action-arrows]';
const MODIFIER_KEYS = new Set(['Shift', 'Control', 'Meta', 'CapsLock']);

/**
 * The first key of an unfinished sequence. It has no timeout: after one, the `w` of `g w` would
 * run as the single-key shortcut that closes a handoff.
 */
let pendingPrefix: string | undefined;

export function dispatchKey(event: KeyboardEvent, { singleKeys }: { singleKeys: boolean }): void {
  if (event.defaultPrevented || event.altKey || isComposing(event) || isDialogOpen()) return;
  if (MODIFIER_KEYS.has(event.key)) return;
  const chord = getChord(event);
  const prefix = pendingPrefix;
  pendingPrefix = undefined;
  const target = event.target instanceof Element ? event.target : document.body;
  if (target.closest(TEXT_INPUT_SELECTOR) && chord !== 'Mod+k') return;
  if (chord === 'Enter' && target.closest(ENTER_TARGET_SELECTOR)) return;
  if (chord.includes('Arrow') && !target.matches(ARROW_SHORTCUT_SELECTOR)) return;
  if (!singleKeys && /^(Shift\+)?.$/.test(chord)) return;

  const actions = getRegisteredActions();
  const findAction = (shortcut: string): Action | undefined =>
    actions.find(({ keys }) => keys?.includes(shortcut));
  const singleKeyAction = findAction(chord);
  // After a prefix, a key that completes no sequence may only navigate, so it cannot write.
  const action = prefix
    ? (findAction(`${prefix} ${chord}`) ??
      (singleKeyAction?.isNavigation ? singleKeyAction : undefined))
    : singleKeyAction;
  const isPrefix = actions.some(({ keys }) => keys?.some((key) => key.startsWith(`${chord} `)));
  if (!action && isPrefix) pendingPrefix = chord;
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || action.isNavigation) runAction(action);
}

// Browser autofill dispatches keydown events without a `key`.
function getChord({ key = '', ctrlKey, metaKey, shiftKey }: Partial<KeyboardEvent>): string {
  // Shift is already part of a symbol such as "?".
  const isSymbol = key.length === 1 && key.toLowerCase() === key.toUpperCase();
  const name = key.length === 1 ? key.toLowerCase() : key;
  return `${ctrlKey || metaKey ? 'Mod+' : ''}${shiftKey && !isSymbol ? 'Shift+' : ''}${name}`;
}
