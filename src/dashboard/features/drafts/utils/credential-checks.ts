import { CREDENTIAL_KINDS } from '#/core/credentials/kinds.ts';
import { checkNoCredentials } from '#/core/handoffs/save-checks.ts';
import { toDeskError } from '#/core/utils/errors.ts';
import { confirm } from '#/dashboard/components/ui/confirm.tsx';

/** Returns the validation message for a field whose `text` contains a credential. */
export function getCredentialError(text: string): string | undefined {
  try {
    checkNoCredentials(text);
    return undefined;
  } catch (error) {
    return toDeskError(error).message;
  }
}

/** Records and drafts are masked when loaded, so saving a mask as text needs confirmation. */
export async function confirmMasks(textsByLabel: Record<string, string>): Promise<boolean> {
  const masked = Object.entries(textsByLabel).flatMap(([label, text]) => {
    const masks = CREDENTIAL_KINDS.map(({ kind }) => `[masked ${kind}]`);
    const mask = masks.find((mask) => text.includes(mask));
    return mask ? [`${label} holds “${mask}”.`] : [];
  });
  if (masked.length === 0) return true;
  return confirm({
    title: 'Save the mask as text?',
    description: `${masked.join(' ')} A mask stands where a credential was, and would be saved as written. Earlier revisions keep what they hold.`,
    confirmLabel: 'Save with the mask',
  });
}
