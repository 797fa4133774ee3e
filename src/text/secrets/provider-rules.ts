// Secrets that show what they are. secretlint's maintained rules are called directly: its engine is asynchronous, and
// obeys "disable" comments in the text that it scans.
import { rules } from '@secretlint/secretlint-rule-preset-recommend'
import type { Span } from '../../model/entry.ts'
import { rule, type SecretKind } from './rule.ts'
import { readsAsWords } from './values.ts'

/** Those that read files or comments, and those whose matches take in the host as well as the password. */
const LEFT_OUT = /-(?:gcp|privatekey|filter-comments|basicauth|database-connection-string)$/

interface Scanner {
  file(source: { content: string; filePath: string; ext: string }): void
}

let reported: Span[] = []
const context = {
  createTranslator: () => () => '',
  report: ({ range: [start, end] }: { range: [number, number] }) => reported.push({ start, end }),
}
const scanners = rules
  .filter((rule) => !LEFT_OUT.test(rule.meta.id))
  .map((rule) => rule.create(context as never, {}) as unknown as Scanner)

/** Each of these keys has a long unbroken run, so only the words with such a run are scanned. */
const SUSPECT = /[!-~]{20,4000}/g

export function findProviderKeys(text: string): Span[] {
  const found: Span[] = []
  for (const { 0: content, index } of text.matchAll(SUSPECT)) {
    if (!/[\w-]{20}/.test(content)) continue
    reported = []
    for (const scanner of scanners) scanner.file({ content, filePath: '', ext: '' })
    for (const { start, end } of reported) found.push({ start: index + start, end: index + end })
  }
  return found
}

const PREFIX = { aws: '(?:AKIA|ASIA)', github: 'gh[pousr]_', stripe: '[sr]k_(?:live|test|prod)' }

/** Each in its provider's exact form, as gitleaks has it where that has a rule. */
const PROVIDER_KEYS = [
  String.raw`sk-(?:[a-f\d]{32}|[A-Za-z\d]{48}|or-v1-[a-f\d]{64})`, // DeepSeek, DashScope; Moonshot, SiliconFlow; OpenRouter
  String.raw`${PREFIX.aws}[A-Z2-7]{16}`,
  String.raw`LTAI[A-Za-z\d]{20}`, // Alibaba Cloud
  String.raw`AKID[A-Za-z\d]{32}`, // Tencent Cloud
  String.raw`bce-v3/ALTAK-[\w/-]{20,120}`, // Baidu
  String.raw`AIza[\w-]{35}`,
  String.raw`${PREFIX.github}[A-Za-z\d]{36}`,
  String.raw`${PREFIX.stripe}_[A-Za-z\d]{24,99}`,
  String.raw`pypi-AgEIcHlwaS5vcmc[\w-]{50,1000}`,
  String.raw`pplx-[A-Za-z\d]{48}`,
  String.raw`dop_v1_[a-f\d]{64}`,
  String.raw`hvs\.[\w-]{90,120}`,
  String.raw`gsk_[A-Za-z\d]{52}`, // Groq
  String.raw`xai-[A-Za-z\d]{80}`,
  String.raw`AGE-SECRET-KEY-1\w{58}`,
  String.raw`(?:bot)?\d{8,10}:AA[\w-]{33,40}`, // Telegram
  String.raw`eyJ[\w-]{8,2000}\.[\w-]{8,8000}\.[\w-]{8,8000}`, // JWT
]

/** Names of packages, models and functions begin like these too, so the tail decides. */
const PREFIXED = [
  String.raw`sk-(?<tail>(?=[\w.-]{0,200}\d)[\w.-]{15,200}\w|[A-Za-z]{32,200})`,
  String.raw`${PREFIX.aws}(?<tail>[A-Z\d]{16})`,
  String.raw`(?:LTAI|AKID)(?<tail>[A-Za-z\d]{12,60})`,
  String.raw`AKLT(?<tail>[\w-]{16,80})`, // Volcengine, Kingsoft Cloud
  String.raw`AIza(?<tail>[\w-]{35,60})`,
  String.raw`[a-f\d]{32}\.(?<tail>[A-Za-z\d]{16})(?!\.?\w)`, // Zhipu
  String.raw`${PREFIX.github}(?<tail>[A-Za-z\d]{30,200})`,
  String.raw`(?:${PREFIX.stripe}|whsec|gsk|xai|pplx|dop_v1|sbp|sb_secret|hvs|dckr_pat|pypi|GOCSPX|ya29|r8|tvly|nvapi|glrt|lsv2_pt)[_.-](?<tail>(?=[\w.-]{0,60}\d)[\w.-]{19,400}\w)`,
]

/** Every key here has one, or begins so. */
export const LONG_RUN = /\b(?:[\w-]{16}|sk-|eyJ|bce-)|-----B/g

/** Likely keys that are in no exact form. */
export const afterPrefix: SecretKind = {
  hint: LONG_RUN,
  rules: PREFIXED.map((source) =>
    rule(String.raw`(?<![\w-])${source}`, '', (_, { groups }) => !readsAsWords(groups!.tail!)),
  ),
}

/** What the maintained set misses. */
export const SELF_EVIDENT: SecretKind = {
  hint: LONG_RUN,
  rules: [
    rule(String.raw`(?<![\w-])(?:${PROVIDER_KEYS.join('|')})(?![A-Za-z\d])`),
    // A key that was cut short has no END line.
    rule(
      String.raw`-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:(?:\s|\\[rn]){1,20}(?:[A-Za-z0-9+/=]{16,4000}|[\w-]{4,12}: [\w,-]{1,80})){1,400}(?:(?:\s|\\[rn]|[A-Za-z0-9+/=]){0,40}-----END [A-Z ]{0,40}-----)?`,
    ),
  ],
}
