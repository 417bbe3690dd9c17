import { readFileSync } from 'node:fs';

/** Returns the peak memory and CPU time of process `pid`. Requires Linux's `/proc`. */
export function readProcessUsage(pid: number) {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .split(') ')[1]!
    .split(' ')
    .slice(11);
  return {
    peakMib: Math.round(Number(/VmHWM:\s+(\d+)/.exec(status)![1]) / 1024),
    cpuMs: (Number(user) + Number(system)) * 10,
  };
}
