/** Command names that are not also common English words. */
const COMMANDS = new Set(
  `apt apt-get awk aws bash brew cargo cat cd chgrp chmod chown cp curl del dir dnf docker dpkg du
  echo egrep eval fd gcloud git grep gsutil gzip helm jq kubectl ln ls mkdir mv node npm npx pip
  pkill pnpm printf psql pytest python python3 redis-cli rg rm rmdir robocopy rsync scp sed sh ssh
  sudo systemctl tar unzip wc wget xargs xcopy yarn yum zip
  Get-ChildItem Remove-Item FROM INTO JOIN KEYS LIKE SELECT TABLE UPDATE WHERE`.split(/\s+/),
);
/** Words that end a command quoted in a sentence: "run git fetch and *then* rebase". */
const FUNCTION_WORDS = new Set(
  `after an and are as at be because before but by can did do does for has have if in is it must
  not of on or should so that the then to was when which will with would`.split(/\s+/),
);
const FLAG_OR_OPERATOR = /^(?:--?[a-z][\w-]*|[$=|]|&&|\|\|)$/i;
const MAX_LOOKBEHIND = 200;

export function startsWithCommand(line: string): boolean {
  const [firstWord = ''] = line.trimStart().split(/\s/, 1);
  return firstWord === '$' || COMMANDS.has(firstWord);
}

/** Whether `index` follows a command name, a flag or a shell operator in the same clause of `text`. */
export function isCommandArgument(text: string, index: number): boolean {
  const preceding = text.slice(Math.max(0, index - MAX_LOOKBEHIND), index).replaceAll('\\\n', ' ');
  const words = preceding.slice(preceding.lastIndexOf('\n') + 1).match(/\S+/g) ?? [];
  for (const word of words.reverse()) {
    if (FUNCTION_WORDS.has(word) || /[^./][.,:;!?]$/.test(word)) return false;
    if (COMMANDS.has(word.replace(/^["'(]/, '')) || FLAG_OR_OPERATOR.test(word)) return true;
  }
  return false;
}
