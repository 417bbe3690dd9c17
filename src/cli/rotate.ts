import { abandonRotation, createRotator, rotateKey } from '#/node/rotation.ts';
import { getTarget, type AccessOptions } from './access.ts';
import { printFailure, printResult } from './output.ts';

interface RotateOptions extends AccessOptions {
  operationId?: string;
  abandon?: true;
}

export async function runKeyRotate(options: RotateOptions): Promise<void> {
  const target = await getTarget(options);
  const rotator = createRotator(target);
  if (options.abandon) {
    const operation_id = await abandonRotation(rotator);
    const text = `Abandoned the pending rotation ${operation_id}. The current key stays.`;
    return printResult({ outcome: 'abandoned', operation_id }, text);
  }

  const result = await rotateKey(rotator, options.operationId);
  if (result.outcome !== 'rotated') return printFailure(result.error, result.outcome);
  const text = result.replayed
    ? `Operation ${result.operation_id} was completed earlier, with key ${result.credential_id}.`
    : `Rotated. ${target.keyFile} contains the new key, ${result.credential_id}, and the old one is revoked.`;
  printResult(result, text);
}
