import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { ErrorBoundary as ReactErrorBoundary, type FallbackProps } from 'react-error-boundary';
import { toDeskError } from '#/core/utils/errors.ts';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { EmptyState } from '#/dashboard/components/ui/empty-state.tsx';

interface ErrorBoundaryProps {
  /** The error is cleared when this value changes, for example on navigation. */
  resetKey?: string;
  children: ReactNode;
}

export function ErrorBoundary({ resetKey, children }: ErrorBoundaryProps): ReactNode {
  return (
    <ReactErrorBoundary FallbackComponent={ErrorFallback} resetKeys={[resetKey]}>
      {children}
    </ReactErrorBoundary>
  );
}

function ErrorFallback({ error }: FallbackProps): ReactNode {
  return (
    <EmptyState
      role="alert"
      icon={CircleAlert}
      title="This screen could not be shown"
      actions={<Button onClick={() => location.reload()}>Reload</Button>}
    >
      Your drafts are kept. {toDeskError(error).message}
    </EmptyState>
  );
}
