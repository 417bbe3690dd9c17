import { renderHook } from '@testing-library/react';
import { expect, it } from 'vitest';
import { dispatchKey, useActions } from './actions.ts';

const MINUTE_MS = 60_000;

it.each([
  [['g', 'w'], ['g w']],
  [['g', 'g', 'w'], ['g w']],
  [['g', 'Shift', 'w'], ['g w']],
  [['g', 'b'], []],
  [['g', 'Escape', 'w'], ['w']],
  [['g', 'j'], ['j']],
])('%j, a minute apart, runs %j', (keys, expectedShortcuts) => {
  const shortcuts: string[] = [];
  const actions = ['g w', 'w', 'b', 'j'].map((shortcut) => ({
    label: shortcut,
    group: 'Test',
    keys: [shortcut],
    isNavigation: shortcut === 'j',
    run: () => shortcuts.push(shortcut),
  }));
  renderHook(() => useActions(actions));
  keys.forEach((key, index) => {
    const event = new KeyboardEvent('keydown', { key });
    Object.defineProperty(event, 'timeStamp', { value: index * MINUTE_MS });
    dispatchKey(event, { singleKeys: true });
  });
  expect(shortcuts).toEqual(expectedShortcuts);
});
