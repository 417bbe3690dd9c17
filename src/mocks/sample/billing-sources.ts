import { revise, write, type SeedStep } from './seed-data.ts';

export const PLAN = 'doc:billing:ledger-migration';
export const RETRIES = 'config:billing:retry-policy';
export const RECONCILIATION = 'data:billing:reconciliation';
export const ROUNDING = 'doc:billing:rounding-rules';

export const SOURCES: SeedStep[] = [
  write(
    '27d 5h',
    'priya',
    PLAN,
    `
    # Moving invoices to the ledger

    Invoices are computed in the booking service today, and overwritten when a booking changes. The ledger is append-only, so a change becomes a credit note.

    ## Phases

    1. **Backfill** every invoice of the last 24 months.
    2. **Shadow**: write to both, read from the old tables, reconcile nightly.
    3. **Switch** reads, studio by studio, smallest first.

    ## Leaving the shadow phase

    - Seven nights in a row with no unexplained difference.
    - No issued invoice changes its number or its total.
    - Finance can export a closed month from the ledger alone.`,
  ),
  write(
    '26d 2h',
    'priya',
    ROUNDING,
    `
    # Rounding rules

    | Amount | Rounded | Method |
    | --- | --- | --- |
    | Line, net | per line | half up |
    | Tax | once per rate, on the sum of lines | half up |
    | Credit note | as the invoice that it reverses | copied, never recomputed |

    Amounts are integers in the currency's smallest unit. JPY has no decimals.`,
  ),
  write('25d 6h', 'jonas', RETRIES, {
    max_attempts: 4,
    retry_after_days: [1, 3, 7],
    grace_period_days: 14,
    never_retry: ['stolen_card', 'account_closed'],
    after_last_attempt: { action: 'suspend', keep_existing_bookings: true },
  }),
  write('12d 7h', 'ops-agent', RECONCILIATION, {
    compared: 184_212,
    matching: 183_900,
    different: 312,
    largest_difference_cents: 2,
    by_document: { invoice: 0, invoice_with_partial_refund: 312 },
    by_currency: { EUR: 241, GBP: 58, USD: 13, JPY: 0 },
  }),
  revise('1d 3h', 'jonas', RETRIES, {
    max_attempts: 3,
    retry_after_days: [2, 5],
    grace_period_days: 21,
    never_retry: ['stolen_card', 'account_closed', 'expired_card'],
    after_last_attempt: { action: 'read_only', keep_existing_bookings: true },
  }),
];
