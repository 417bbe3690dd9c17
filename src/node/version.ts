// oxlint-disable-next-line no-restricted-imports -- the one file outside src that is bundled
import packageJson from '../../package.json' with { type: 'json' };

export const VERSION: string = packageJson.version;
