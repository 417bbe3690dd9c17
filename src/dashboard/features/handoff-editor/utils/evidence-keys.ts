import { resolveProjectName, suggestName } from '#/core/handoffs/names.ts';
import type { Replica } from '#/core/replica/replica.ts';
import { SNAPSHOT_PREFIX } from '#/core/snapshots/keys.ts';
import type { FileSelection } from '#/dashboard/features/manifests/utils/file-selection.ts';

/** Returns an unused key such as `snapshot:launch:docs`. */
export function suggestSnapshotKey(
  replica: Replica,
  project: string,
  { entries: [first, ...others] }: FileSelection,
  isTaken: (key: string) => boolean,
): string {
  const projectName = resolveProjectName(project, replica.counts.byProject);
  const prefix = SNAPSHOT_PREFIX + (/^[\w.-]{1,60}$/.test(projectName) ? `${projectName}:` : '');
  const name = first && others.length === 0 ? first.name.replace(/(?<=.)\.\w+$/, '') : '';
  // Browsers name every pasted image "image.png".
  const stem = name === 'image' ? 'screenshot' : name;
  return prefix + suggestName(stem, 'files', (candidate) => isTaken(prefix + candidate));
}

/** Returns the same key for the same URL. The checksum separates URLs whose slugs are equal. */
export function getUrlKey({ host, pathname, href }: URL): string {
  // 32-bit FNV-1a, because crypto.subtle is unavailable over plain HTTP.
  let checksum = 0x811c9dc5;
  for (let index = 0; index < href.length; index++) {
    checksum = Math.imul(checksum ^ href.charCodeAt(index), 0x01000193) >>> 0;
  }
  const slug = suggestName(host.replace(/^www\./, '') + pathname, 'link', () => false);
  return `url:${slug}:${checksum.toString(16).padStart(8, '0')}`;
}
