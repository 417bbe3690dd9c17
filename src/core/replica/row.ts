import type { RecordHead, WorkspaceRecord } from '#/core/api/record.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import {
  parseHandoff,
  parseHandoffKey,
  type Handoff,
  type HandoffName,
} from '#/core/handoffs/handoff.ts';
import { isSentBack } from '#/core/handoffs/review-note.ts';
import type { AttentionFlag } from './attention.ts';
import { IndexedText } from './search/indexed-text.ts';

/** A handoff without the two long fields, which lists do not show. */
export type RowFields = Omit<Handoff, 'reason' | 'next_step'>;

/** A handoff record as lists show it. Rows are never changed, only replaced. */
export interface Row extends RecordHead, HandoffName {
  /** With credentials masked, so never write it back. Undefined when the record is malformed. */
  handoff: RowFields | undefined;
  /** The row's entry in the search index. */
  text: IndexedText;
  containsCredential: boolean;
  isSentBack: boolean;
  /** In milliseconds. Infinity when the record is malformed. */
  expiresAt: number;
  attention: readonly AttentionFlag[];
}

export const NO_ATTENTION: readonly AttentionFlag[] = [];

/** Converts handoff records to rows. The caller computes `attention`. */
export function toRows(records: readonly WorkspaceRecord[]): Row[] {
  const parsedRecords = records.map((record) => {
    const value = maskCredentials(record.value);
    return { record, value, handoff: parseHandoff({ key: record.key, value }) };
  });
  const texts = IndexedText.createAll(
    parsedRecords.map(({ record, handoff }) => getSearchableTexts(record.key, handoff)),
  );
  return parsedRecords.map(({ record, value, handoff }, index) => {
    const { project, id } = handoff ?? (parseHandoffKey(record.key) as HandoffName);
    return {
      key: record.key,
      revision: record.revision,
      sequence: record.sequence,
      actor: record.actor,
      at: record.at,
      created_by: record.created_by,
      project,
      id,
      handoff: handoff && omitLongTexts(handoff),
      text: texts[index] as IndexedText,
      containsCredential: value !== record.value,
      isSentBack: handoff !== undefined && isSentBack(handoff),
      expiresAt: handoff ? Date.parse(handoff.expires_at) : Infinity,
      attention: NO_ATTENTION,
    };
  });
}

const getSearchableTexts = (key: string, handoff: Handoff | undefined): string[] =>
  handoff ? [key, handoff.summary, handoff.review_owner, handoff.next_step, handoff.reason] : [key];

const omitLongTexts = ({ reason, next_step, ...fields }: Handoff): RowFields => fields;

/** The row's whole handoff, with credentials masked. */
export function getRowHandoff(row: Row): Handoff | undefined {
  const [next_step, reason] = row.text.read().slice(-2) as [string, string];
  return row.handoff && { ...row.handoff, next_step, reason };
}
