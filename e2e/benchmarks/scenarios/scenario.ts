import type { Browser } from '@playwright/test';
import type { Tab } from '../browser/tab.ts';
import type { Dataset } from '../data/workspace.ts';
import type { Product } from '../products/product.ts';
import type { Metric } from '../report/metric.ts';

/** The product and dataset under test, with helpers to measure them. */
export interface ScenarioContext<Subject extends Product = Product> {
  product: Subject;
  dataset: Dataset;
  browser: Browser;
  /** Returns a tab with the loaded list. Scenarios share it, so each must restore its state. */
  getListTab(): Promise<Tab>;
  closeTabs(): Promise<void>;
  /** Takes `count` samples sequentially, or a third as many for the peer with a large dataset. */
  sample<Sample>(count: number, measure: (index: number) => Promise<Sample>): Promise<Sample[]>;
  record(metric: Metric, samples: number[]): void;
}

export type Scenario<Subject extends Product = Product> = (
  context: ScenarioContext<Subject>,
) => Promise<void>;

export const SAMPLES = 9;
export const LOAD_SAMPLES = 5;
export const FEW_SAMPLES = 3;
