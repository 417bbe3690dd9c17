/** A process of clients that follow the journal, one for each key that its parent sends. */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { constants, setPriority } from 'node:os';
import { buildAuthHeaders, LIMITS, ROUTES } from '#/core/api/wire.ts';
import { sendRequest } from './send-request.ts';

export interface FollowOptions {
  url: string;
  keys: string[];
  /** Clients read the events after sequence `first`, up to and including `last`. */
  first: number;
  last: number;
}

// These clients simulate other machines, so they must not take CPU from the server or the page.
setPriority(constants.priority.PRIORITY_LOW);

const [{ url, keys, first, last }] = (await once(process, 'message')) as [FollowOptions];

async function followJournal(key: string): Promise<void> {
  const fetchEvents = async (query: string) => {
    const path = `${ROUTES.events.path}?${query}`;
    return JSON.parse(
      await sendRequest(url, { path, method: 'GET', headers: buildAuthHeaders(key) }),
    );
  };
  await fetchEvents(`after=${first}`);
  if (++connectedCount === keys.length) process.send!('following');
  for (let after = first; after < last;) {
    const page = await fetchEvents(`after=${after}&wait=${LIMITS.waitSeconds}`);
    assert(page.events.length > 0, `The long poll after sequence ${after} returned no events`);
    after = page.next_cursor;
  }
}

let connectedCount = 0;
await Promise.all(keys.map(followJournal));
process.exit();
