import { expect, it } from 'vitest';
import { createSelectionStore } from './context-selection.ts';

const buildPin = (name: string, revision = 1) => ({ key: `handoff:${name}`, revision });

it('stores one selection per project, and keeps the index of a handoff that is added again', () => {
  const store = createSelectionStore();
  const { addHandoffs } = store.getState();
  addHandoffs([buildPin('launch:a'), buildPin('launch:b')]);
  addHandoffs([buildPin('billing:a')]);
  expect(store.getState().selections[0]?.project).toBe('billing');
  const { records } = addHandoffs([buildPin('launch:c'), buildPin('launch:a', 2)]);
  expect(records).toEqual([buildPin('launch:a', 2), buildPin('launch:b'), buildPin('launch:c')]);
  expect(createSelectionStore().getState().selections).toEqual([]);
});

it('rejects pins of two projects, or a 17th handoff, without changing the selection', () => {
  const { addHandoffs, getSelection } = createSelectionStore().getState();
  const expected = addHandoffs(
    Array.from({ length: 16 }, (_, index) => buildPin(`launch:h${index}`)),
  );
  const updatedPin = buildPin('launch:h0', 2);
  expect(() => addHandoffs([updatedPin, buildPin('billing:a')])).toThrow('one project');
  expect(() => addHandoffs([updatedPin, buildPin('launch:x')])).toThrow('at most 16');
  expect(getSelection('launch')).toEqual(expected);
});
