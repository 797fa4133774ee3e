// A value beside a telling name.
import {
  after,
  ARGUMENT,
  BARE,
  LONGEST_VALUE,
  NAME,
  namesPassword,
  QUOTE,
  QUOTED,
  rule,
  type SecretKind,
  TELLING,
} from '../rule.ts'
import {
  isCode,
  isOrdinary,
  isPlaceholder,
  isReference,
  isUnlikeAnyName,
  looksLikePassword,
  looksRandom,
  mixesLettersAndDigits,
} from '../values.ts'

/** A password may be any word, but a key or token is unlike one. */
function isValueOf(value: string, match: RegExpExecArray): boolean {
  const { name = '', separator = '', quote } = match.groups!
  if (isReference(value) || (!quote && isCode(value)) || (/^pass$/i.test(name) && /^test/i.test(value))) return false
  if (!namesPassword(name)) {
    // People make up long ones from words, too.
    const isMadeUp = /^[a-z\d]{16,}$/.test(value) || (name === name.toUpperCase() && /^[a-z\d][\w-]{17,}$/.test(value))
    return !/\s/.test(value) && value.length >= 8 && (isMadeUp || !isOrdinary(value)) && !(quote && isCode(value))
  }
  if (quote)
    return (
      !/^[A-Z][a-z]* |[Pp]assword\b|^(?:must|is|cannot|should) |\p{Script=Han}|^\W|\$\{/u.test(value) ||
      isUnlikeAnyName(value.replace(/.*\s.*/, ''))
    )
  if (looksRandom(value)) return true
  // A bare word is a value in an env file, and in YAML when it ends its line; in code it is a variable or a type.
  if (/pass|secret|token|key/i.test(value) && !/^[a-z]+$/.test(value)) return false
  if (separator === '=' && name === name.toUpperCase()) return true
  return /word|wd/i.test(name) && /^[a-z\d-]+$/.test(value) && /^(?:$|\r?\n)/.test(after(match)) && separator !== ' = '
}

const ASSIGNS = String.raw`(?<separator>${QUOTE}?\]?(?:: ?&?[a-z]{3,8}(?= =))?[ \t]{0,30}(?::=|=>|\?=|[:=：])[ \t]{0,30})`
const UNQUOTED = String.raw`(?<secret>(?![=>:])(?:(?![;,]|&\w{1,30}=)${BARE}){2,${LONGEST_VALUE}}(?![.,;)}\]&])${BARE})`

export const besideName: SecretKind = {
  hint: TELLING,
  rules: [
    rule(`${NAME}${ASSIGNS}[a-z@]?${QUOTED}`, 'i', isValueOf),
    rule(`${NAME}${ASSIGNS}${UNQUOTED}`, 'i', isValueOf),
    // A pair of arguments, a setter, or a name and a value that are fields of their own.
    rule(
      String.raw`${NAME}(?:${QUOTE}, ?|\(|${QUOTE}\) ?(?:\|\||\?\?|or) ?| (?:\|\||\?\?) )${QUOTED}(?= ?[),;\n]|$)`,
      'i',
      (value, match) => isValueOf(value, match) && (looksLikePassword(value) || /^[^\s/]*\d[^\s/]{5,}$/.test(value)),
    ),
    rule(
      String.raw`${NAME}${QUOTE}?(?:</\w{1,9}>|,)?\s{1,40}[<"]?(?:value|default|string)${QUOTE}? ?[:=>] ?(?:${QUOTED}|(?<secret>[^\s"'<]{3,${LONGEST_VALUE}}))`,
      'i',
      isValueOf,
    ),
    rule(
      String.raw`${NAME}${QUOTE}?>(?:<!\[CDATA\[)?(?<secret>[^<\s\]]{4,500})(?:\]\]>)?</`,
      'i',
      (value) => !isPlaceholder(value),
    ),
    // With only space between, as in a config file, a Dockerfile or `config set`.
    rule(
      String.raw`${NAME}${QUOTE}?[ \t]{1,30}(?:--(?:body|value) |-[bv] )?${ARGUMENT}`,
      'i',
      (value, { groups, input, index }) =>
        /word|wd|\wpass/i.test(input.charAt(index - 1) + groups!.name)
          ? looksLikePassword(value) && mixesLettersAndDigits(value, 6) && !/\s/.test(value)
          : isUnlikeAnyName(value) && /^\S{12,}$/.test(value) && !/[=(]./.test(value.replace(/=+$/, '')),
    ),
    rule(
      String.raw`(?<!PUBLIC|PUBLISHABLE)_KEY${QUOTE}? ?[=:] ?["']?(?:base64:)?(?<secret>[\w+/=.-]{16,500})`,
      '',
      isUnlikeAnyName,
    ),
    rule(
      String.raw`(?<![\w-])key${QUOTE}? ?[=:] ?["']?(?<secret>[A-Za-z\d+/]{28,500}={0,2})(?![\w.-])`,
      'i',
      isUnlikeAnyName,
    ),
  ],
}
