import { getUtf8Length } from '#/core/utils/bytes.ts';
import { normalizeUnicode } from '#/core/utils/unicode.ts';

const MAX_PATH_BYTES = 255;

const ALLOWED = {
  documents:
    'md markdown mdx txt text rst adoc org tex bib pdf rtf doc docx odt ppt pptx odp epub eml ics',
  data: 'json jsonl ndjson json5 jsonc geojson csv tsv xml yaml yml toml ini cfg conf properties lock sum mod xls xlsx ods parquet avro arrow npy npz h5 sqlite db dat po pot',
  logs: 'log out err trace diff patch snap tap lcov',
  media:
    'png jpg jpeg gif webp avif heic svg ico bmp tif tiff mp3 wav mp4 mov webm woff woff2 ttf otf',
  archives: 'zip tar gz tgz bz2 xz zst 7z',
  source: `
    js jsx mjs cjs ts tsx mts cts map html htm css scss sass less vue svelte astro py pyi ipynb rb php
    pl pm lua r rmd jl go rs c h cc cpp cxx hh hpp cu m mm swift java kt kts gradle groovy scala clj cs
    csproj sln fs dart ex exs erl hs ml zig nix asm s sh bash zsh fish ps1 sql graphql gql proto prisma
    tf hcl cmake mk bzl in j2 tmpl dockerfile`,
  wholeNames: `
    makefile dockerfile containerfile justfile gemfile rakefile procfile jenkinsfile readme license
    licence notice copying authors changelog codeowners version .gitignore .gitattributes .gitmodules
    .gitkeep .editorconfig .dockerignore .prettierignore .prettierrc .eslintrc .nvmrc`,
};

const { wholeNames, ...extensions } = ALLOWED;
const toWordSet = (text: string): Set<string> => new Set(text.trim().split(/\s+/));
const NAMES = toWordSet(wholeNames);
const EXTENSIONS = toWordSet(Object.values(extensions).join(' '));

/** Files that usually contain secrets, whatever their extension. */
const SECRET_FILE_NAME = /^(?:\.env|id_(?:rsa|dsa|ecdsa|ed25519))(?:\.|$)/;

/** Returns why no manifest or snapshot may name `path`, whatever its extension. */
export function getUnsafePathIssue(path: string): string | undefined {
  const segments = path.split('/');
  if (getUtf8Length(normalizeUnicode(path)) > MAX_PATH_BYTES) {
    return `The path is over ${MAX_PATH_BYTES} bytes.`;
  }
  if (/\p{Cc}/u.test(path)) return 'The path holds a control character.';
  if (/[\p{Cs}\ufffd]/u.test(path)) return 'The path is not valid Unicode.';
  if (/^(?:\/|[a-z]:)/i.test(path)) return 'The path must be relative to the folder.';
  if (path.includes('\\')) return 'The path must use / and not \\.';
  if (segments.some((segment) => /^\.{0,2}$/.test(segment))) {
    return 'The path must have no empty, "." or ".." part.';
  }

  if (segments.some((segment) => segment.toLowerCase() === '.git'))
    return "It is part of git's own data.";
  return SECRET_FILE_NAME.test(getBaseName(path))
    ? 'A file of this name usually contains secrets.'
    : undefined;
}

/** A rotated log, such as app.log.1, is still a log. */
function getBaseName(path: string): string {
  return (path.split('/').at(-1) ?? '').toLowerCase().replace(/\.\d+$/, '');
}

/** Returns why a manifest cannot name `path`, or undefined if it can. */
export function getPathIssue(path: string): string | undefined {
  const issue = getUnsafePathIssue(path);
  if (issue) return issue;
  const name = getBaseName(path);
  const [, extension = ''] = /.\.([^.]+)$/.exec(name) ?? [];
  if (NAMES.has(name) || EXTENSIONS.has(extension)) return undefined;
  return extension
    ? `The extension .${extension} is not on the allow-list.`
    : 'The name has no extension and is not on the allow-list.';
}

/** Returns `['a/', 'a/b/']` for `a/b/c.md`. */
export function listParentDirectories(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
}
