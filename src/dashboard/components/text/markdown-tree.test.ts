import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getNodeText, type MarkdownNode } from './markdown-node.ts';
import { parseMarkdown } from './markdown-tree.ts';

function findTexts(nodes: MarkdownNode[], kind: string): string[] {
  return nodes.flatMap((node) => {
    if (typeof node === 'string') return [];
    return node.kind === kind ? [getNodeText(node.children)] : findTexts(node.children, kind);
  });
}
const parseOrFail = (source: string) => parseMarkdown(source)!;

test.each([
  'pkg/__init__.py',
  '__init__ and __name__ == "__main__"',
  '_private_name_ and __tests__/a_b_c.ts',
  'rm build/*.tmp cache/*.bak',
  'rm *tmp* and find . -name *test*',
  'files matching *draft*, or "*final*"',
  'keep *.log.* and *2024* and *test.*',
  '**/*.ts and src/**/*.tsx and **/dist/**',
  'f(*args, **kwargs) and g(**options)',
  '2*3*4 and 2**8 + 3**2 and x *y + z* w',
  '~/a ~/b and 1~5 and 7~9, ~5 to 6~',
  String.raw`C:\Users\_me\*.txt and \\server\share\.git`,
  String.raw`^\d+\.\d+\[a\]$ and find -exec rm {} \;`,
  String.raw`https://example.com/a\_b`,
  'curl \\\n  --fail \\\n  > out',
  'cd build\nrm  -r  cache',
  'a:\n  b: 1\n---\nc: 2',
  '?a=1&copy;b=2&amp;c &#65;',
  'Vec<T> and <T> and <mira@example.com>',
  'a[0](x) and handlers[i](https://example.com)',
  'echo `date` and DIR=`pwd` and `pwd`/bin',
  '# comment',
  '# Install dependencies\nnpm ci\n# Build\n./configure',
  '# rm -rf /tmp/a',
  '> file',
  'sort a\n> out.txt',
  '>= 5 replicas',
  '> 5 ms',
  '>>> import os',
  '> npm test',
  '$ make\n> Task failed',
  'npm ci\n# Done',
  '* * * * *',
  '* */2 * * * backup',
  'a + b\n~~~^~~',
])('%j is rendered unchanged', (source) => {
  expect(getNodeText(parseOrFail(source))).toBe(source);
});

test.each([
  ['It is *really* late', 'em', ['really']],
  ['_One_ (_two words_), *A sentence.*', 'em', ['One', 'two words', 'A sentence.']],
  ['Run git fetch and *then* rebase', 'em', ['then']],
  ['**Note:** __two words__, ***both***', 'strong', ['Note:', 'two words', 'both']],
  ['**Delete build/*.tmp now**', 'strong', ['Delete build/*.tmp now']],
  ['**pkg/__init__.py** and **`a`**', 'strong', ['pkg/__init__.py', 'a']],
  ['**42%**, **$5** and **--force**', 'strong', ['42%', '$5', '--force']],
  ['**a *b*** and **re**-run', 'strong', ['a b', 're']],
  ['**a _b_**', 'em', ['b']],
  ['这是**重要**的', 'strong', ['重要']],
  ['~~Monday~~ Friday', 'del', ['Monday']],
  ['Use `a`/`b` or ``c`d``, then `cd x\nls`', 'code', ['a', 'b', 'c`d', 'cd x\nls']],
  ['# Plan\nShip it.', 'title', ['Plan']],
  ['## results\n\nPlan\n----', 'heading', ['results', 'Plan']],
  ['> quoted text\n> on 2 lines', 'blockquote', ['quoted text\non 2 lines']],
  ['- a\n- [x] b\n\n3. c\n3. d\n10) e', 'marker', ['•', '•', '3.', '3.', '10)']],
  ['- [x] a\n\n- [ ] b', 'item', ['[x] a', '[ ] b']],
  ['- old()\n+ new()', 'marker', ['-', '+']],
  ['10\n- 5', 'marker', ['-']],
  ['| a | b |\n|-|-|\n| `ls | wc` | x\\|y |\n|| z |', 'td', ['ls | wc', 'x\\|y', '', 'z']],
  ['| a |\n|-|\n| b || |', 'rawBlock', ['| a |\n|-|\n| b || |']],
  ['a[1] and [1]\n\n[1]: https://example.com', 'p', ['a[1] and [1]']],
  ['~~~sh\nls *a*\n~~~', 'pre', ['sh\nls *a*']],
])('%j has the %s elements %j', (source, kind, expected) => {
  expect(findTexts(parseOrFail(source), kind)).toEqual(expected);
});

const name = fc.constantFrom('a', 'src', 'tmp', 'Build', 'v2', 'données');
const number = fc.nat(999).map(String);
/** Replaces each `N` of a template with a name and each `D` with a number. */
const fillTemplates = (...templates: string[]) =>
  fc.constantFrom(...templates).chain((template) => {
    const parts = template.split(/([ND])/);
    return fc
      .tuple(...parts.map((part) => ({ N: name, D: number })[part] ?? fc.constant(part)))
      .map((values) => values.join(''));
  });
const segment = fillTemplates(...'N _N N_ __N__ _N_ *.N N* *N* * ** .N N~ [N] {N,N}'.split(' '));
const path = fc
  .tuple(
    fc.constantFrom('', '/', './', '~/', 'C:\\', '\\\\'),
    fc.array(segment, { minLength: 2, maxLength: 4 }),
    fc.constantFrom('/', '\\'),
  )
  .map(([root, segments, separator]) => root + segments.join(separator));
const expression = fillTemplates(
  ...['D*D*D', 'D**D', 'D * D', 'D~D', '~D', 'D_D_D', 'N[D](N)', 'N<N>', '^N\\.N\\*$', '&N;'],
);
const command = fc
  .tuple(
    fc.constantFrom('rm -rf', 'ls', 'git add', 'mytool --only'),
    fc.array(fc.oneof(path, fillTemplates('*N*', '*N', 'N*', '_N_', '`N`', '"*N*"', '> N')), {
      minLength: 1,
      maxLength: 3,
    }),
  )
  .map(([program, args]) => [program, ...args].join(' '));
const EMPHASIS = [
  ['*', 'em'],
  ['_', 'em'],
  ['**', 'strong'],
  ['~~', 'del'],
] as const;

test('paths, globs, ranges and commands keep every character beside rendered emphasis', async () => {
  const literals = fc.array(fc.oneof(path, expression, command), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.property(
      literals,
      literals,
      fc.constantFrom(...EMPHASIS),
      fc.constantFrom('', '- ', '1. ', '> ', '## '),
      (before, after, [delimiter, kind], marker) => {
        const buildSentence = (words: string) =>
          `Check ${before.join(' and ')} and ${words} with ${after.join(' or ')}`;
        const nodes = parseOrFail(marker + buildSentence(`${delimiter}take care${delimiter}`));
        expect(getNodeText(nodes)).toContain(buildSentence('take care'));
        expect(findTexts(nodes, kind)).toEqual(['take care']);
      },
    ),
    { numRuns: 3000 },
  );
});
