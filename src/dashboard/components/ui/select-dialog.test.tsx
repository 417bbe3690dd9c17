import { render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import { SelectDialog } from './select-dialog.tsx';

const getOptions = (query: string) =>
  ['ab', 'abc', 'abd']
    .filter((label) => label.includes(query))
    .map((label) => ({ label, value: label }));

test.each([
  ['ab', 'd{Enter}', ['abd']],
  ['', '{ArrowDown}{Enter}', ['abc']],
  ['', '{ArrowDown}b{Enter}', ['ab']],
  ['', ' ', []],
  ['', 'x{Enter}', []],
  ['', 'a{Escape}', [undefined]],
])('%j typed on opening and then %j resolves to %j', async (earlyKeys, keys, expected) => {
  const onResolve = vi.fn();
  const user = userEvent.setup({ delay: null });
  render(
    <SelectDialog title="Pick" placeholder="" getOptions={getOptions} onResolve={onResolve} />,
  );
  if (earlyKeys) await user.keyboard(earlyKeys);
  expect(await screen.findByRole('combobox')).toHaveFocus();
  await user.keyboard(keys);
  expect(onResolve.mock.calls.map(([value]) => value)).toEqual(expected);
});
