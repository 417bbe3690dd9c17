import { createContext, use } from 'react';
import type { Workspace } from '#/core/api/workspace.ts';
import type { Session } from './session.ts';

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('This component needs a signed-in session.');
  return session;
}

export function useWorkspace(): Workspace {
  return useSession().workspace;
}
