import { CloudOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { useConnection } from '#/dashboard/lib/replica/use-replica.ts';

/** Rendered below the sidebar, so that showing or hiding it causes no layout shift in the screen. */
export function ConnectionBanner(): ReactNode {
  const { error, hasRows, reconnect } = useConnection();
  const isOffline = error?.code === 'unreachable';
  return (
    <div role="status">
      {error && hasRows && (
        <div className="flex items-center gap-2 bg-warn-wash py-1 pr-2 pl-4 text-xs text-warn lg:mx-3 lg:mb-2 lg:flex-wrap lg:items-start lg:rounded-lg lg:p-2.5">
          <CloudOff />
          <p className="min-w-0 flex-1 lg:basis-36">
            <span className="font-medium">{isOffline ? 'Offline.' : error.message}</span> What you
            see may be out of date. Reconnecting…
          </p>
          <Button className="lg:w-full" onClick={reconnect}>
            Try now
          </Button>
        </div>
      )}
    </div>
  );
}
