import { CircleAlert, CircleCheck, CircleDashed, EyeOff } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import type { Pin } from '#/core/api/record.ts';
import { findCheck, getCheckLogKey } from '#/core/snapshots/check-log.ts';
import { getWatchedFiles, parseSnapshot } from '#/core/snapshots/snapshot.ts';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Code } from '#/dashboard/components/ui/code.tsx';
import { CopyButton } from '#/dashboard/components/ui/copy-button.tsx';
import { Time } from '#/dashboard/components/ui/time.tsx';
import { useCheckLog } from '#/dashboard/features/snapshots/api/get-check-log.ts';
import { useInstallation } from '#/dashboard/hooks/use-installation.ts';
import { API_URL } from '#/dashboard/lib/base-urls.ts';
import { formatCommandLine } from '#/dashboard/lib/installation.ts';
import { CommitId } from './commit-id.tsx';

/** Says when `sync` last found a snapshot's watched lines unchanged. Empty for other records. */
export function CheckStatus({ record }: { record: Pin & { value: unknown } }): ReactNode {
  const snapshot = useMemo(() => parseSnapshot(record), [record]);
  if (!snapshot) return null;
  if (snapshot.repository && getWatchedFiles(snapshot).length > 0) {
    return <LatestCheck pin={record} logKey={getCheckLogKey(snapshot.repository)} />;
  }
  return (
    <StatusLine icon={<EyeOff />}>Watches nothing, so later edits are not detected</StatusLine>
  );
}

function LatestCheck({ pin, logKey }: { pin: Pin; logKey: string }): ReactNode {
  const { data: log, error, refetch } = useCheckLog(logKey);
  if (error) {
    const retryButton = (
      <Button variant="ghost" onClick={() => refetch()}>
        Try again
      </Button>
    );
    return (
      <StatusLine icon={<CircleAlert className="text-danger" />} action={retryButton}>
        Could not load the last check
      </StatusLine>
    );
  }
  if (!log) return <StatusLine icon={<CircleDashed />}>Loading the last check…</StatusLine>;
  const check = findCheck(log, pin);
  if (!check) {
    return (
      <StatusLine icon={<CircleDashed />} action={<CopySyncCommand />}>
        Not checked since it was saved. Run <Code>snapshot sync</Code> in its repository.
      </StatusLine>
    );
  }
  return (
    <StatusLine icon={<CircleCheck className="text-good" />}>
      Watched lines unchanged at <CommitId commit={check.commit} />, <Time at={check.checked_at} />
    </StatusLine>
  );
}

function CopySyncCommand(): ReactNode {
  const command = formatCommandLine(useInstallation().data ?? null, [
    'snapshot',
    'sync',
    '--url',
    API_URL,
  ]);
  return <CopyButton variant="ghost" label="Copy command" text={command} />;
}

interface StatusLineProps {
  icon: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}

function StatusLine({ icon, action, children }: StatusLineProps): ReactNode {
  return (
    <div className="flex w-full flex-wrap items-center gap-x-3 pb-2 pl-2 text-xs text-faint">
      <p className="flex min-w-0 flex-1 basis-56 gap-1.5 [&>.lucide]:mt-0.5 [&>.lucide]:size-3.5">
        {icon}
        <span>{children}</span>
      </p>
      {action && <div className="-my-1.25 ml-auto flex">{action}</div>}
    </div>
  );
}
