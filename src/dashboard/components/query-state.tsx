import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { Button } from './ui/button.tsx';
import { Notice } from './ui/notice.tsx';
import { Loading } from './ui/spinner.tsx';

interface ErrorNoticeProps {
  title: string;
  error: Error;
  onRetry?: () => void;
}

export function ErrorNotice({ title, error, onRetry }: ErrorNoticeProps): ReactNode {
  const actions = onRetry && <Button onClick={onRetry}>Try again</Button>;
  return (
    <Notice role="alert" tone="danger" title={maskCredentials(title)} actions={actions}>
      {maskCredentials(error.message)}
    </Notice>
  );
}

interface QueryStateProps<Data> {
  query: Pick<UseQueryResult<Data>, 'data' | 'error'> & { refetch: () => unknown };
  /** Completes "Could not load …". */
  resourceName: string;
  children: (data: Data) => ReactNode;
}

/** Renders a query's loading and error states, so that neither looks like an empty result. */
export function QueryState<Data>({
  query,
  resourceName,
  children,
}: QueryStateProps<Data>): ReactNode {
  const { data, error, refetch } = query;
  if (error) {
    return (
      <ErrorNotice
        title={`Could not load ${resourceName}`}
        error={error}
        onRetry={() => refetch()}
      />
    );
  }
  return data === undefined ? <Loading /> : children(data);
}
