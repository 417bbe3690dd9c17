import { connect, type Connection, type ConnectionListener } from '#/node/connection.ts';
import type { Target } from '#/node/target.ts';
import { RestoreGuard } from './restore-guard.ts';

/** The connection and state that all tool calls of one MCP server share. */
export class Session {
  /** One listener per call in progress, because several calls can wait for the same load. */
  readonly progressListeners = new Set<ConnectionListener['onProgress']>();
  readonly restoreGuard = new RestoreGuard();
  #connection?: Promise<Connection>;
  readonly target: Target;
  readonly #onWarning: ConnectionListener['onWarning'];

  constructor(target: Target, onWarning: ConnectionListener['onWarning']) {
    this.target = target;
    this.#onWarning = onWarning;
  }

  readonly reportProgress: ConnectionListener['onProgress'] = (...progress) =>
    this.progressListeners.forEach((listener) => listener(...progress));

  /** Connects lazily, and again after a failure, so that an agent can start before the service. */
  connect(): Promise<Connection> {
    this.#connection ??= connect(
      this.target,
      {
        onWarning: this.#onWarning,
        onProgress: this.reportProgress,
      },
      (workspace) => this.restoreGuard.wrapWorkspace(workspace),
    ).catch((error: unknown) => {
      this.#connection = undefined;
      throw error;
    });
    return this.#connection;
  }
}
