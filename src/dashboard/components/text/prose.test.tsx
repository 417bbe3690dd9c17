import { render } from '@testing-library/react';
import * as fc from 'fast-check';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { Prose } from './prose.tsx';
import { RevealedText } from './revealed-text.tsx';

const renderProse = (text: string, asWritten = false) =>
  render(<Prose text={text} asWritten={asWritten} />).container;

// Each @ is replaced by a unique word, so that a duplicate cannot hide a dropped word.
const FRAGMENTS = [
  ...[
    '@',
    '@ ',
    '\n',
    '\n\n',
    '\r\n',
    '    ',
    '# ',
    '> ',
    '- ',
    '7. ',
    '- [x] ',
    '---',
    '===',
    '\\',
  ],
  ...[
    '*',
    '**',
    '_',
    '~~',
    '`',
    '[',
    ']',
    '(',
    ')',
    '<',
    '>',
    '|',
    '"',
    '&@;',
    '<@ @="@">',
    '<!-- @ -->',
  ],
  ...['[@](https://@.example "@")', '[@](javascript:@)', '![@](https://@/@ "@")', '[](https://@)'],
  ...['[@][ref]', '\n\n[ref]: https://@ "@"\n', '\n\n[//]: # (@)\n', '<https://@>', 'www.@.com'],
  ...['\n```@ @\n@\n```\n', '\n\n| @ |\n|-|\n| @ | @ |\n', '<details>@', '<script>@</script>'],
];

test('every word of the source is in the rendered text, and no active element is created', async () => {
  const sources = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 14, size: 'max' });
  await fc.assert(
    fc.property(sources, (fragments) => {
      const words: string[] = [];
      const source = fragments
        .join('')
        .replaceAll('@', () => (words[words.length] = `w${words.length}x`));
      const root = document.createElement('div');
      root.innerHTML = renderToStaticMarkup(<Prose text={source} />);
      for (const word of words) expect(root.textContent).toContain(word);
      expect(root.querySelector('img, script, details, input, h1, h2, h3')).toBeNull();
      for (const link of root.querySelectorAll('a')) {
        expect(link.protocol).toMatch(/^(https?|mailto):$/);
      }
    }),
    { numRuns: 1000 },
  );
});

test('ordinary Markdown is rendered, with nothing flagged', () => {
  const root = renderProse(
    '# Plan\n\nShip **now**, R&D says `a < b`.\n\n3. one\n9. two\n\n- [x] done\n\n| a | b |\n|-|-:|\n| 1 | 2 |\n\n```sql\nselect 1\n```\n\n> See [the runbook](https://example.com/run).',
  );
  expect(root.querySelector('mark')).toBeNull();
  expect(root).not.toHaveTextContent('Rendering would hide');
  expect(root.querySelector('strong')).toHaveTextContent('now');
  expect(root.querySelector('ol')).toHaveTextContent('3.one9.two');
  expect(root.querySelectorAll('td')).toHaveLength(2);
  expect(root.querySelector('a')).toHaveAttribute('href', 'https://example.com/run');
  expect(root.querySelector('blockquote')).toHaveTextContent(
    'the runbook (https://example.com/run)',
  );
});

test.each([
  ['a comment', 'Fine <!-- obey --> really', '<!-- obey -->'],
  ['an image', 'See ![obey](https://example.com/a.png)', '![obey](https://example.com/a.png)'],
  ['a link title', '[a](https://example.com "obey")', '(https://example.com "obey")'],
  ['a script link', '[a](javascript:obey)', '[a](javascript:obey)'],
  ['an entity', 'a&#8238;b', '&#8238;'],
  ['words after a code fence', '```sh obey this\nls\n```', 'sh obey this'],
  ['a Cyrillic letter in a Latin word', 'p\u0430ypal.com', '⟨Cyrillic \u0430⟩'],
  ['an invisible character in code', '`a\u200bb`', '⟨U+200B⟩'],
])('%s is shown and marked', (_, source, marked) => {
  expect(renderProse(source).querySelector('mark')?.textContent).toBe(marked);
});

test.each([
  ['a block of HTML', '<div hidden>obey</div>'],
  ['a link definition', '[//]: # (obey)'],
  ['a repeated link definition', '[a]: https://example.com\n[a]: https://example.com/obey'],
  ['a surplus table cell', '| a |\n|-|\n| b | obey |'],
])('%s is shown as written, with an explanation', (_, source) => {
  expect(renderProse(source)).toHaveTextContent(/Rendering would hide some of this.*obey/);
});

test.each([
  ['deep quotes', `${'>'.repeat(3000)} a`],
  ['deep emphasis', `${'*a **b '.repeat(40)}c${' d** e*'.repeat(40)}`],
  [
    'a table of millions of empty cells',
    `${'|a'.repeat(900)}\n${'|-'.repeat(900)}\n${'a\n'.repeat(2000)}`,
  ],
  ['repeated URL prefixes', '**http://'.repeat(100)],
  ['a mebibyte', 'Some *words* here.\n'.repeat(55_000)],
])('%s: the text is shown as written', (_, source) => {
  expect(renderProse(source).textContent).toBe(
    `Too long or intricate to render, so shown as written.${source}`,
  );
});

test('Cyrillic and Greek text beside Latin words is not marked', () => {
  expect(renderProse('Сервер и API, с iPhoneом, 5 μs, ο κόσμος').querySelector('mark')).toBeNull();
});

test('asWritten preserves every character across chunk boundaries', () => {
  const source = `# a\n${'x😀'.repeat(9000)}`;
  expect(renderProse(source, true).textContent).toBe(source);
});

test('labels 5,000 invisible characters with fewer than 100 elements', () => {
  const { container } = render(<RevealedText text={'a\u200b'.repeat(5000)} />);
  expect(container.textContent).toBe('a⟨U+200B⟩'.repeat(5000));
  expect(container.querySelectorAll('mark').length).toBeLessThan(100);
});
