import { DeskError } from '#/core/utils/errors.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import type { Client } from './client.ts';
import type { JournalEvent } from './wire.ts';

const PAGE_SIZE = 1000;

export type JournalPage =
  /** The cursor advances only on `accept`, so a page that fails to apply is read again. */
  | { isRestored: false; events: JournalEvent[]; watermark: number; accept: () => void }
  /** A backup was restored, so everything that was read from the journal must be discarded. */
  | { isRestored: true };

/** Reads the journal from a position, and detects when a backup has been restored. */
export class JournalCursor {
  #last?: JournalEvent;
  private readonly call: Client;
  position: number;

  constructor(call: Client, position = 0) {
    this.call = call;
    this.position = position;
  }

  /** The sequence of the event that a restore is detected by, once one has been read. */
  get lastEventSequence(): number | undefined {
    return this.#last?.sequence;
  }

  /** Returns the next page, after checking that the last event that was read is unchanged. */
  async verifyAndRead(signal?: AbortSignal): Promise<JournalPage> {
    if (this.position === 0) return this.read(0, signal);
    const page = await this.call('events', { after: this.position - 1, limit: PAGE_SIZE }, signal);
    const [last, ...events] = page.events;
    if (!last || (this.#last && !isJsonEqual(last, this.#last))) return { isRestored: true };
    this.#last = last;
    // A page that was cut short after that one event would otherwise repeat for ever.
    if (events.length === 0 && page.has_more) return this.read(0, signal);
    return this.#toPage(events, page.high_watermark);
  }

  /** Whether the last accepted event is still in the journal, unchanged. */
  async isLastEventIntact(signal?: AbortSignal): Promise<boolean> {
    const expected = this.#last;
    if (!expected) return true;
    const { events } = await this.call(
      'events',
      { after: expected.sequence - 1, limit: 1 },
      signal,
    );
    return isJsonEqual(events[0], expected);
  }

  /** The next page. This does not detect a restored journal that has grown past `position` again. */
  async read(wait: number, signal?: AbortSignal): Promise<JournalPage> {
    const query = { after: this.position, limit: PAGE_SIZE, ...(wait > 0 && { wait }) };
    const page = await this.call('events', query, signal);
    if (page.high_watermark < this.position) return { isRestored: true };
    return this.#toPage(page.events, page.high_watermark);
  }

  #toPage(events: JournalEvent[], watermark: number): JournalPage {
    const hasGap = events.some(({ sequence }, index) => sequence !== this.position + index + 1);
    if (hasGap || (events.length === 0 && watermark > this.position)) {
      const message = `The server's journal has a gap after event ${this.position}.`;
      throw new DeskError('unreadable_answer', message);
    }
    const accept = (): void => {
      this.position += events.length;
      this.#last = events.at(-1) ?? this.#last;
    };
    return { isRestored: false, events, watermark, accept };
  }
}
