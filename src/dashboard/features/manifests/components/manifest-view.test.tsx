import { render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, it, vi } from 'vitest';
import { buildManifest } from '#/testing/manifest-directory.ts';
import { ManifestView } from './manifest-view.tsx';

it('shows the brief and its omitted parts, and sorts to-do items first', () => {
  const { container } = render(<ManifestView value={buildManifest()} />);
  expect(container).toHaveTextContent('GoalProve that the backup restores.');
  expect(container).toHaveTextContent('Left out of the briefCompletion criteria, Observed results');
  expect(screen.getByRole('list', { name: 'Items' })).toHaveTextContent(
    /^announceTo dorestore-test.*Marked done$/,
  );
});

it('starts with an empty revision, requires files, and does not submit an enclosing form', async () => {
  const onSubmit = vi.fn();
  render(
    <form onSubmit={onSubmit}>
      <ManifestView value={buildManifest()} />
      <button type="submit">Save</button>
    </form>,
  );
  await userEvent.click(screen.getByRole('button', { name: 'Verify against my files' }));
  await userEvent.keyboard('8{Enter}');
  expect(screen.getByLabelText('Current revision')).toHaveValue('8');
  expect(screen.getByRole('alert')).toHaveTextContent('Drop or choose the files');
  expect(onSubmit).not.toHaveBeenCalled();
});

it('shows an invalid manifest as raw JSON without a verify button', () => {
  const { container } = render(<ManifestView value={{ ...buildManifest(), run: '<b>make</b>' }} />);
  expect(container).toHaveTextContent('This manifest cannot be verified');
  expect(container).toHaveTextContent('"run": "<b>make</b>"');
  expect(screen.queryByRole('button')).toBeNull();
});
