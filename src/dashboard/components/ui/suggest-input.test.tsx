import { render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { useState } from 'react';
import { expect, test } from 'vitest';
import { SuggestInput } from './suggest-input.tsx';

function OwnerInput() {
  const [value, setValue] = useState('');
  return <SuggestInput value={value} onChange={setValue} suggest={() => ['mira', 'omar']} />;
}

test.each([
  ['{ArrowDown}{ArrowDown}{Enter}', 'omar', 0],
  ['m', 'm', 2],
  ['m{Escape}{Escape}', 'm', 0],
  ['m{Escape}i', 'mi', 2],
  ['m{Escape}{ArrowDown}{Enter}', 'mira', 0],
  ['{ArrowDown}{Escape}{Enter}', '', 0],
  ['{ArrowDown}x{Enter}', 'x', 2],
  ['m{Tab}', 'm', 0],
])('%j leaves the value %j and %i options', async (keys, value, optionCount) => {
  render(<OwnerInput />);
  await userEvent.type(screen.getByRole('combobox'), keys);
  expect(screen.getByRole('combobox')).toHaveValue(value);
  expect(screen.queryAllByRole('option')).toHaveLength(optionCount);
});
