import { expect, test } from 'vitest';
import { normalizeRemoteUrl } from './repository.ts';

test.each([
  'https://example.com/team/repo',
  'https://ci@example.com/Team/repo.git/',
  'git@example.com:team/repo.git',
  'ssh://git@example.com:2222/team/repo.git',
])('the remote %s identifies example.com/team/repo', (url) => {
  expect(normalizeRemoteUrl(url)).toBe('example.com/team/repo');
});
