import { isDeepStrictEqual } from 'node:util';
import { createClient } from '#/core/api/client.ts';
import { generateKey, getCredentialId } from '#/core/api/key-format.ts';
import { ROUTES, type RouteInput } from '#/core/api/wire.ts';
import type { KeyState } from '#/node/key-file.ts';
import type { KeyStore } from '#/node/key-store.ts';
import type { Rotator } from '#/node/rotation.ts';

/** The principal fields of the bundled server, plus those that other services report. */
export const IDENTITY = {
  workspace_id: 'ws',
  actor: 'builder',
  scope: 'write',
  agent: 'agent-1',
  workspace: 'team',
  project: 'launch',
  scope_type: 'project',
  scope_id: 'launch',
  authority: { level: 'delegate' },
} as const;

type Step = 'verify' | 'save pending' | 'rotate' | 'old' | 'candidate' | 'save';

/** A number is an HTTP status. `ignored` responds with success but does not rotate. */
export type Fault =
  | number
  | 'no response'
  | 'response lost'
  | 'ignored'
  | 'accepted'
  | 'fails'
  | 'fails after writing';

/** A fake service and key store. It records each breach of the protocol in `violations`. */
export class RotationFake implements Rotator {
  readonly firstKey = generateKey().key;
  readonly sent: RouteInput<'rotateKey'>[] = [];
  readonly violations: string[] = [];
  keyState: KeyState = { key: this.firstKey };
  steps: Step[] = [];
  faults: Partial<Record<Step, Fault>> = {};
  features = ['keys'];
  identity: Record<string, unknown> = { ...IDENTITY };
  candidateIdentity: Record<string, unknown> = {};
  onStep?: (step: Step) => unknown;
  private activeKey = this.firstKey;
  private isLocked = false;
  /** The request sent for the rotation that is pending now. */
  private request?: RouteInput<'rotateKey'>;

  readonly keyStore: KeyStore = {
    load: async () => structuredClone(this.keyState),
    save: async (keyState) => {
      const fault = this.recordStep(keyState.pending ? 'save pending' : 'save');
      if (fault !== 'fails') {
        this.keyState = structuredClone(keyState);
        if (!keyState.pending) this.request = undefined;
      }
      if (fault) throw new Error('The disk is full.');
    },
    runExclusive: (work) => {
      this.isLocked = true;
      return work().finally(() => (this.isLocked = false));
    },
  };

  readonly createKeyClient = (key: string) =>
    createClient({
      url: 'http://fake.invalid',
      key,
      fetch: async (url, { body }) =>
        url.endsWith(ROUTES.rotateKey.path)
          ? this.handleRotateRequest(key, JSON.parse(String(body)))
          : this.handleWorkspaceRequest(key),
    });

  getActiveKeys() {
    return [this.activeKey];
  }

  /** Applies a delayed request, as the server does while the key that sent it is still active. */
  deliverDelayedRequest(index: number) {
    const request = this.sent[index];
    if (request && request.expected_principal.credential_id === getCredentialId(this.activeKey)) {
      this.activeKey = request.candidate;
    }
  }

  private handleWorkspaceRequest(key: string) {
    const { pending } = this.keyState;
    const step = !pending ? 'verify' : key === pending.candidate ? 'candidate' : 'old';
    const fault = this.recordStep(step);
    if (fault !== 'accepted' && (fault || key !== this.activeKey))
      return this.createErrorResponse(fault ?? 401);
    const principal = {
      ...this.identity,
      credential_id: getCredentialId(key),
      ...(step === 'candidate' && this.candidateIdentity),
    };
    return Response.json({ name: 'Fake', principal, features: this.features });
  }

  private handleRotateRequest(key: string, request: RouteInput<'rotateKey'>) {
    const fault = this.recordStep('rotate');
    this.sent.push(request);
    this.request ??= request;
    if (this.keyState.pending?.candidate !== request.candidate)
      this.violations.push('sent unsaved');
    if (!isDeepStrictEqual(this.request, request)) {
      this.violations.push('changed retry');
      return this.createErrorResponse(409);
    }
    const principal = { ...this.identity, credential_id: getCredentialId(key) };
    if (!isDeepStrictEqual(request.expected_principal, principal))
      return this.createErrorResponse(409);
    if (key !== this.activeKey) return this.createErrorResponse(401);
    if (!fault || fault === 'response lost') this.activeKey = request.candidate;
    if (fault && fault !== 'ignored') return this.createErrorResponse(fault);
    return Response.json({ credential_id: getCredentialId(request.candidate) });
  }

  /** Every error echoes the keys, whole and in part, so that tests can detect a leak. */
  private createErrorResponse(fault: Fault) {
    if (typeof fault !== 'number') throw new TypeError(`fetch failed for ${this.firstKey}`);
    const keys = [this.firstKey, this.keyState.pending?.candidate ?? ''];
    const reflected = keys.flatMap((key) => [key, key.slice(-30)]).join(' ');
    const error = { code: 'unavailable', message: reflected, details: { request_id: reflected } };
    return Response.json({ error }, { status: fault, headers: { 'x-request-id': reflected } });
  }

  private recordStep(step: Step) {
    if (!this.isLocked) this.violations.push(`${step} without the lock`);
    this.steps.push(step);
    this.onStep?.(step);
    return this.faults[step];
  }
}
