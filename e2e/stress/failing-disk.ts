import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { DatabaseSync } from 'node:sqlite';
import type { Command, JournalEvent } from '#/core/api/wire.ts';
import { sendCommand } from '#/core/api/write.ts';
import { getSqlitePath } from '#/server/db/open-store.ts';
import type { TestServer } from '../support/server.ts';
import { assertJournalEquals } from './crashes.ts';

export const hasPrlimit = spawnSync('prlimit', ['--version']).status === 0;

/** Writes until the server reaches a file size limit of `maxFileBytes`, then checks recovery. */
export async function writeToFailingDisk(server: TestServer, maxFileBytes: number) {
  const setFileSizeLimit = (size: number | 'unlimited') =>
    execFileSync('prlimit', ['--pid', `${server.getPid()}`, `--fsize=${size}:`]);
  const acknowledged: JournalEvent[] = [];
  const pending: Command[] = [];

  async function writeUntilRefused(writer: number): Promise<void> {
    for (let n = 0; n < 1000; n++) {
      const key = `note-${writer}-${n}`;
      const command = { key, value: key.repeat(1000), expected_revision: 0, request_id: key };
      const result = await sendCommand(server.client, command);
      if (result.outcome !== 'saved') {
        assert.equal(result.error.code, 'unavailable');
        return void pending.push(command);
      }
      acknowledged.push(result.event);
    }
    assert.fail(`No write failed with a file size limit of ${maxFileBytes} bytes.`);
  }

  setFileSizeLimit(maxFileBytes);
  await Promise.all([0, 1, 2, 3, 4, 5, 6, 7].map(writeUntilRefused));
  const counts = { acknowledged: acknowledged.length, refused: pending.length };
  await assertJournalEquals(server.client, acknowledged);

  setFileSizeLimit('unlimited');
  for (const command of pending) {
    acknowledged.push((await server.client('command', command)).event);
  }
  await server.kill('SIGKILL');
  await server.restart();
  await assertJournalEquals(server.client, acknowledged);
  assertDatabaseIntegrity(server);
  return counts;
}

export function assertDatabaseIntegrity({ dataDir }: TestServer): void {
  const db = new DatabaseSync(getSqlitePath(dataDir), { readOnly: true });
  assert.equal(db.prepare('pragma integrity_check').get()?.integrity_check, 'ok');
  db.close();
}
