import type { Handoff } from '#/core/handoffs/handoff.ts';
import type { ApiRequest, DomCondition } from '../browser/probe.ts';
import type { PageTarget } from '../browser/tab.ts';
import type { ExpectedResults, Listing, Search } from '../data/expected-results.ts';

/** A running product with its dataset, its selectors and the conditions that verify each result. */
export interface Product {
  url: string;
  pid: number;
  expected: ExpectedResults;
  list: PageTarget;
  searchBoxSelector: string;
  projectSelector: string;
  getRowSelector(handoff: Handoff): string;
  getListConditions(listing: Listing): DomCondition[];
  getSearchConditions(search: Search): DomCondition[];
  getDetailConditions(handoff: Handoff): DomCondition[];
  /** Returns a request that changes the summary of the newest handoff. */
  buildRetitleRequest(summary: string): Promise<ApiRequest>;
  buildCreateRequest(handoff: Handoff): ApiRequest;
  /** Returns a count that increases by 1 with each create request. */
  countStored(): Promise<number>;
  stop(): Promise<unknown>;
}
