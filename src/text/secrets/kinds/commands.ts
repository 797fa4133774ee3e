// A credential that is given to a command.
import { ARGUMENT, NAME, namesPassword, rule, type SecretKind } from '../rule.ts'
import { isOrdinary, isReference, isUnlikeAnyName, looksLikePassword, mayBePassword } from '../values.ts'

const COMMAND_END = /(?<!\\)\n|[|;]|&&/
/** What a pipe feeds may be a list, as in `ssh host "cd app && sudo -S make"`, so this goes on past `&&`. */
const SAME_INPUT = String.raw`(?:[^\n|;]|\\\n){0,200}?`
/** These take a password on their standard input. */
const READS_STDIN = String.raw`(?:sudo -k?S|-stdin\b|(?<!etc/)passwd|--with-token|secrets? (?:create|set|put)|--passphrase-fd|kinit)`
/** These take a password by a short flag, with no user beside it. */
const LOCKS =
  /\b(?:sshpass|7za?|(?:un)?(?:rar|zip)|(?:redis|valkey)-cli|mongo\w*|openssl|security|gpg)\b|(?:^|\s)[a-z]+ login\b(?= -| \S+\.\w|$)/
const NAMES_USER = / -[uUD] ?[\w"']| --user/

/** After a short flag, which means something else to most commands. */
function isGivenPassword(value: string, { input, index, groups, 0: match }: RegExpExecArray): boolean {
  const before = input
    .slice(Math.max(0, index - 200), index)
    .split(COMMAND_END)
    .at(-1)!
  const rest = input.slice(index + match.length, index + match.length + 200).split(COMMAND_END)[0]!
  // With a space after it, MySQL's -p is followed by the database.
  if (/\b(?:mysql\w*|mariadb)\b/.test(before)) return /^ -p\S/.test(match) && mayBePassword(value)
  if (/^[\w.]+:\d+$/.test(value) || /^ -[wak]\S/.test(match)) return false
  if (LOCKS.test(before))
    return looksLikePassword(value) || (groups!.flag === '-p' && /^[a-z]{8,}$/i.test(value) && mayBePassword(value))
  return (
    groups!.flag !== '-k' &&
    NAMES_USER.test(before + rest) &&
    (NAMES_USER.test(before) ? looksLikePassword : isUnlikeAnyName)(value)
  )
}

export const inCommand: SecretKind = {
  hint: /[ =]-{1,2}[a-z]|\/p|echo |printf |<<<|use|passw|SecureString|\bauth /gi,
  rules: [
    rule(
      String.raw`(?<![\w-])(?:--?|/)[\w.-]{0,30}?${NAME}(?:[ =:]|in pass:|out pass:)${ARGUMENT}`,
      'i',
      (value, match) =>
        namesPassword(match.groups!.name!) &&
        match[0].startsWith('-') &&
        (match.groups!.quote || match[0].includes('='))
          ? mayBePassword(value)
          : looksLikePassword(value) && (namesPassword(match.groups!.name!) || !isOrdinary(value)),
    ),
    rule(String.raw` (?<flag>-[pPwak]) ?${ARGUMENT}`, '', isGivenPassword),
    rule(String.raw`\bnet use [^\n]{0,100}?\\\S{1,200} ${ARGUMENT}`, 'i', looksLikePassword),
    rule(String.raw`(?:\bsshpass -p ?|SecureString (?:-String )?)${ARGUMENT}`, 'i', mayBePassword),
    rule(
      String.raw`\b(?:echo|printf)(?: -[ne]| ["']%s(?:\\n)?["'])? ${ARGUMENT} ?\|${SAME_INPUT}(?:${READS_STDIN}|(?<!grep |run )\blogin\b)`,
      '',
      (value) => !isReference(value),
    ),
    // Not after "login", since a test report or a PHP file has that before `<<<` too.
    rule(String.raw`${READS_STDIN}${SAME_INPUT}<<< ?${ARGUMENT}`, '', mayBePassword),
    rule(
      String.raw`(?:htpasswd -\w{0,4}b\w{0,4}(?: \S{1,80})?|add_user|change_password|net user|user add \w{1,30}|/user:\S{0,60}|\bAUTH)(?: [\w.@\\-]{1,40})? ${ARGUMENT}`,
      '',
      isUnlikeAnyName,
    ),
  ],
}
