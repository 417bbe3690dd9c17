import { screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { addChecks, getCheckLogKey, parseCheckLog } from '#/core/snapshots/check-log.ts';
import { urls } from '#/dashboard/lib/urls.ts';
import { buildHandoff, type Write } from '#/testing/builders.ts';
import { renderApp } from '#/testing/render-app.tsx';
import { buildCommitId, buildSnapshot, buildSnapshotFile } from '#/testing/snapshot-builders.ts';

const PIN = { key: 'snapshot:launch:retry', revision: 1 };
const SNAPSHOT = buildSnapshot([buildSnapshotFile('retry.ts', 'text')]);
const HANDOFF = buildHandoff('retry', { evidence: [PIN] });

function buildCheck(commit: string): Write {
  const checkedAt = new Date(Date.now() - 2 * 3600_000);
  const log = addChecks(parseCheckLog(undefined), [PIN], buildCommitId(commit), checkedAt);
  return [getCheckLogKey(SNAPSHOT.repository!), log, 'ci'];
}

const waitForText = (text: string) =>
  waitFor(() => expect(document.body.textContent).toContain(text));

test('offers the sync command, then follows each check', async () => {
  const { write } = await renderApp(urls.handoff(HANDOFF), [[PIN.key, SNAPSHOT], HANDOFF]);
  await waitForText('Not checked since it was saved');
  screen.getByRole('button', { name: 'Copy command' });

  await write(buildCheck('6286bf9'));
  await waitForText('Watched lines unchanged at 6286bf9, 2 hours ago');
  await write(buildCheck('7777777'));
  await waitForText('Watched lines unchanged at 7777777');
});

test('says that a snapshot without a repository watches nothing', async () => {
  const { repository, ...snapshot } = SNAPSHOT;
  await renderApp(urls.handoff(HANDOFF), [[PIN.key, snapshot], HANDOFF]);
  await waitForText('Watches nothing');
});

test('describes a check in Activity', async () => {
  await renderApp('/activity', [[PIN.key, SNAPSHOT], buildCheck('6286bf9')]);
  await waitForText('ci checked 1 snapshot');
  await waitForText('Watched lines match 6286bf9');
});
