import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import { handoffFieldsSchema } from './handoff-input.ts';
import { findNames, resolveProjectName, suggestName } from './names.ts';

test.each([
  ['Don’t ship the Café menu!', 'dont-ship-the-cafe-menu'],
  ['  --Straße 9_b', 'strasse-9-b'],
  ['日本語😀', 'handoff'],
  ['word '.repeat(30), 'word-word-word-word-word-word-word-word-word'],
  ['x'.repeat(100), 'x'.repeat(48)],
])('%j suggests %s', (summary, id) => {
  expect(suggestName(summary, 'handoff', () => false)).toBe(id);
});

test('no id is suggested from text that contains a credential', () => {
  expect(suggestName(`Rotate ${buildFakeCredential()}`, 'handoff', () => false)).toBe('handoff');
});

test('a suggested id is valid and unused, whatever the summary', async () => {
  const summaries = fc.oneof(fc.string({ unit: 'binary' }), fc.lorem({ maxCount: 40 }));
  await fc.assert(
    fc.property(summaries, fc.nat(20), (summary, repeats) => {
      const taken = new Set<string>();
      for (let n = 0; n <= repeats; n++) {
        const id = suggestName(summary, 'handoff', (name) => taken.has(name));
        expect(handoffFieldsSchema.shape.id.safeParse(id).error).toBeUndefined();
        taken.add(id);
      }
      expect(taken.size).toBe(repeats + 1);
    }),
  );
});

const projects = new Map([
  ['launch-plan', 1],
  ['Data_Team', 2],
  ['relaunch', 5],
]);

test.each([
  ['Launch Plan', 'launch-plan'],
  [' LAUNCH_plan ', 'launch-plan'],
  ['data team', 'Data_Team'],
  ['Next Year', 'next-year'],
  ['API.v2', 'API.v2'],
  ['launch plan 日本', 'launch plan 日本'],
  ['', ''],
])('%j means the project %j', (typed, meant) => {
  expect(resolveProjectName(typed, projects)).toBe(meant);
});

test('names are found by their words, the most used first', () => {
  expect(findNames(projects, 'Launch Plan', 5)).toEqual(['launch-plan']);
  expect(findNames(projects, 'láunch', 5)).toEqual(['relaunch', 'launch-plan']);
  expect(findNames(projects, '', 2)).toEqual(['relaunch', 'Data_Team']);
});
