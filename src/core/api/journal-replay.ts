import type { Client } from './client.ts';
import { JournalCursor } from './journal-cursor.ts';
import { withReadAhead } from './read-ahead.ts';
import type { WorkspaceRecord } from './record.ts';
import { toRecord } from './to-record.ts';
import { ROUTES, type JournalEvent, type RouteName, type RouteResponse } from './wire.ts';

export interface ReplayProgress {
  done: number;
  total: number;
}

/** A whole journal in memory, which serves the three read routes of the `records` feature. */
class JournalIndex {
  readonly #events: JournalEvent[] = [];
  readonly #histories = new Map<string, JournalEvent[]>();

  append(event: JournalEvent): void {
    this.#events.push(event);
    const history = this.#histories.get(event.record.key);
    if (history) history.push(event);
    else this.#histories.set(event.record.key, [event]);
  }

  records(input: unknown): RouteResponse<'records'> {
    const query = ROUTES.records.input.parse(input);
    const { prefix = '', exclude_prefix, before = Infinity, limit } = query;
    const watermark = this.#events.length;
    const records: WorkspaceRecord[] = [];
    let sequence = Math.min(before, watermark + 1);
    while (sequence > 1 && records.length < limit) {
      const event = this.#events[--sequence - 1] as JournalEvent;
      const { key } = event.record;
      if (!key.startsWith(prefix) || (exclude_prefix && key.startsWith(exclude_prefix))) continue;
      const record = this.#getCurrent(key, query.values === 'true');
      if (record?.sequence === sequence) records.push(record);
    }
    return { records, next_cursor: sequence > 1 ? sequence : null, watermark };
  }

  batch(input: unknown): RouteResponse<'batch'> {
    const { keys, values } = ROUTES.batch.input.parse(input);
    return {
      records: keys.flatMap((key) => this.#getCurrent(key, values) ?? []),
      missing: keys.filter((key) => !this.#histories.has(key)),
      watermark: this.#events.length,
    };
  }

  history(input: unknown): RouteResponse<'history'> {
    const {
      key,
      before = Infinity,
      revision = Infinity,
      limit,
    } = ROUTES.history.input.parse(input);
    const older = (this.#histories.get(key) ?? []).filter(
      (event) => event.sequence < before && event.record.revision <= revision,
    );
    const events = older.slice(-limit).reverse();
    return { events, next_cursor: older.length > limit ? (events.at(-1)?.sequence ?? null) : null };
  }

  #getCurrent(key: string, withValue: boolean): WorkspaceRecord | undefined {
    const history = this.#histories.get(key);
    const [first, last] = [history?.[0], history?.at(-1)];
    if (!first || !last) return undefined;
    const { value, ...head } = toRecord(last, first.actor);
    return withValue ? { ...head, value } : head;
  }
}

const isReplayed = (name: RouteName): name is 'records' | 'batch' | 'history' =>
  name === 'records' || name === 'batch' || name === 'history';

/** A client for a service with only the core routes: it catches up, then reads from memory. */
export function withJournalReplay(call: Client, onProgress?: (at: ReplayProgress) => void): Client {
  let index = new JournalIndex();
  // The cursor is kept across replays, but each replay gets a new read-ahead buffer.
  let readAheadClient = call;
  const createCursor = (): JournalCursor =>
    new JournalCursor((...request) => readAheadClient(...request));
  let cursor = createCursor();
  let running: Promise<unknown> = Promise.resolve();
  let waiting: Promise<void> | undefined;

  async function replay(): Promise<void> {
    readAheadClient = withReadAhead(call);
    for (let page = await cursor.verifyAndRead(); ; page = await cursor.read(0)) {
      if (page.isRestored) {
        index = new JournalIndex();
        readAheadClient = withReadAhead(call);
        cursor = createCursor();
        continue;
      }
      for (const event of page.events) index.append(event);
      page.accept();
      onProgress?.({ done: cursor.position, total: page.watermark });
      if (cursor.position >= page.watermark) return;
    }
  }

  // A replay in progress may have missed the latest write, so reads share the next one instead.
  function catchUp(): Promise<void> {
    waiting ??= running.then(() => {
      waiting = undefined;
      return replay();
    });
    running = waiting.catch(() => {});
    return waiting;
  }

  return async (name, input, signal) => {
    if (!isReplayed(name)) return call(name, input, signal);
    await catchUp();
    signal?.throwIfAborted();
    return index[name](input) as RouteResponse<typeof name>;
  };
}
