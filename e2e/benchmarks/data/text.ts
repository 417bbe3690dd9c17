import type { Random } from './random.ts';
import { ACCENTED, CJK, ENGLISH, SYLLABLES } from './words.ts';

const GENERATED_WORD_COUNT = 20_000;

const capitalise = (text: string): string => text[0]!.toUpperCase() + text.slice(1);

/** Returns generators of synthetic text whose word frequencies resemble those of real notes. */
export function createWriter(random: Random) {
  const { chance, pick, generateArray } = random;
  const generateWord = (syllables: number) =>
    generateArray(syllables, syllables, () => pick(SYLLABLES)).join('');
  const vocabulary = [
    ...ENGLISH,
    ...Array.from({ length: GENERATED_WORD_COUNT }, () => generateWord(3)),
  ];
  const word = () => random.pickSkewed(chance(0.6) ? ENGLISH : vocabulary);
  const words = (min: number, max: number) => generateArray(min, max, word).join(' ');
  const sentence = () => `${capitalise(words(5, 14))}.`;

  const paragraph = () => generateArray(1, 3, sentence).join(' ');
  const blocks = [
    paragraph,
    paragraph,
    () => generateArray(2, 4, () => `- ${words(3, 7)}`).join('\n'),
    () => generateArray(2, 3, (index) => `${index + 1}. ${sentence()}`).join('\n'),
    () => `### ${capitalise(words(2, 4))}\n\n${sentence()}`,
    () =>
      `See \`src/${word()}/${word()}.ts\` and [the ${word()}](https://example.com/${generateWord(2)}).`,
    () => `\`\`\`sh\nnpm run ${word()} -- --${word()} ${random.between(1, 9999)}\n\`\`\``,
    () => `| Step | ms |\n|---|---|\n| ${words(1, 3)} | ${random.between(1, 999)} |`,
  ];
  const markdown = (min: number, max: number) =>
    generateArray(min, max, () => pick(blocks)()).join('\n\n');

  const generateNonAscii = () =>
    (chance(0.85) ? ` ${capitalise(words(2, 4))} — ${pick(ACCENTED)} ${words(1, 3)}.` : '') +
    (chance(0.6) ? ` ${pick(CJK)}: ${words(2, 4)}.` : '');

  return {
    sentence,
    markdown,
    /** Ends in a generated word, which serves as a rare search term. */
    summary: () => `${capitalise(words(2, 5))} ${pick(ENGLISH)} ${generateWord(4)}`,
    /** Starts with a phrase in bold. One in 25 is long. */
    reason: () =>
      `**${capitalise(words(3, 5))}.** ${sentence()}${generateNonAscii()}\n\n` +
      (chance(0.04) ? markdown(15, 45) : markdown(1, 4)),
  };
}
