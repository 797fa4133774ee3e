// Where the secrets of a text are. It is read as it was meant: without colour codes, and with JSON's strings decoded.
import { z } from 'zod'
import type { Span } from '../../model/entry.ts'
import { argumentsOfCall, parseAs } from '../json.ts'
import { MASK } from '../markers.ts'
import { textOf } from '../sentences.ts'
import { spansInOriginal, withoutControlCodes } from '../terminal.ts'
import { inCommand } from './kinds/commands.ts'
import { besideName } from './kinds/names.ts'
import { inProse, nearWord } from './kinds/prose.ts'
import { inRequest } from './kinds/requests.ts'
import { besideUser } from './kinds/users.ts'
import { afterPrefix, findProviderKeys, LONG_RUN, SELF_EVIDENT } from './provider-rules.ts'
import { LONGEST_VALUE, type SecretKind } from './rule.ts'
import { findInManifests, findInTables } from './structures.ts'

/** Raise it when the rules find more, and every store is looked through again. */
export const SECRET_RULES_VERSION = 5

export interface Secret extends Span {
  /** Decoded. */
  value: string
  /** Whether the value shows what it is, wherever it stands: a provider's key, a private key or a JWT. */
  certain: boolean
}

const SECRET_KINDS = [besideName, besideUser, inCommand, inProse, inRequest, nearWord]

const REACH_CHARS = 120
const DEEPEST_ENCODING = 3
/** A string of JSON, with its key if it has one. */
const FIELD = /(?:"(?<key>[\w.-]{1,80})": ?)?(?<![\\])"(?<body>[^"\\\n]*(?:\\.[^"\\\n]*)*)"(?!:)/dg

/** Whole lines, from well before each hint to well after it. Stretches that touch are one. */
function stretchesAround(hint: RegExp, text: string): Span[] {
  const stretches: Span[] = []
  for (const { index } of text.matchAll(hint)) {
    const last = stretches.at(-1)
    if (last && index + REACH_CHARS <= last.end) continue
    const newline = text.indexOf('\n', index + REACH_CHARS)
    const end = newline < 0 ? text.length : newline + 1
    if (last && index - REACH_CHARS <= last.end) last.end = end
    else stretches.push({ start: text.lastIndexOf('\n', index - REACH_CHARS) + 1, end })
    if (end === text.length) break
  }
  return stretches
}

function* matchesOf({ hint, rules }: SecretKind, whole: string): Generator<Span> {
  for (const stretch of stretchesAround(hint, whole)) {
    const text = textOf(whole, stretch)
    for (const { pattern, accept } of rules) {
      // Unlike `matchAll`, this does not copy the pattern.
      for (let match; (match = pattern.exec(text));) {
        const { secret, quoted } = match.indices!.groups ?? {}
        const [start, end] = secret ?? quoted ?? match.indices![0]!
        if (!accept || accept(text.slice(start, end), match))
          yield { start: stretch.start + start, end: stretch.start + end }
      }
    }
  }
}

function byRules(text: string): Secret[] {
  const found = (spans: Span[], certain: boolean): Secret[] =>
    spans.map((span) => ({ ...span, certain, value: textOf(text, span) }))
  const mayHaveKey = text.search(LONG_RUN) >= 0
  return [
    ...found(mayHaveKey ? [...findProviderKeys(text), ...matchesOf(SELF_EVIDENT, text)] : [], true),
    ...found(mayHaveKey ? [...matchesOf(afterPrefix, text)] : [], false),
    ...found(
      [...SECRET_KINDS.flatMap((kind) => [...matchesOf(kind, text)]), ...findInTables(text), ...findInManifests(text)],
      false,
    ),
  ]
}

/** For each unit of a decoded string, and for its end, the offset in the encoded one. */
function encodedOffsets(body: string): Uint32Array {
  const offsets = new Uint32Array(body.length + 1)
  let count = 0
  for (let at = 0; at < body.length; at += body[at] === '\\' ? (body[at + 1] === 'u' ? 6 : 2) : 1) offsets[count++] = at
  return offsets.fill(body.length, count)
}

function inField(match: RegExpExecArray, depth: number): Secret[] {
  const { key, body = '' } = match.groups!
  const value = body.includes('\\') ? (parseAs(z.string(), `"${body}"`) ?? '') : body
  const secrets = findSecrets(value, depth + 1)
  const named = `${key}: "${value.replaceAll('"', "'")}"`
  if (
    key &&
    !value.includes('\n') &&
    value.length < LONGEST_VALUE &&
    byRules(named).some((secret) => secret.value.length === value.length)
  )
    secrets.push({ start: 0, end: value.length, value, certain: false })
  if (secrets.length === 0) return []
  const offsets = encodedOffsets(body)
  const [from] = match.indices!.groups!.body!
  return secrets.map((secret) => ({
    ...secret,
    start: from + offsets[secret.start]!,
    end: from + offsets[secret.end]!,
  }))
}

function inPlainText(text: string, depth: number): Secret[] {
  // A tool's call is read value by value alone, so that no rule can run over the end of one and break the JSON.
  const isCall = depth === 0 && !!argumentsOfCall(text)
  const hasFields = isCall || (depth < DEEPEST_ENCODING && /\\["n]/.test(text))
  const fields = hasFields ? text.matchAll(FIELD).filter((field) => isCall || field[0].includes('\\')) : [].values()
  return [...(isCall ? [] : byRules(text)), ...fields.flatMap((field) => inField(field, depth))]
}

const isUnmasked = ({ value }: Secret): boolean => !value.includes(MASK)

/** They may overlap. */
export function findSecrets(text: string, depth = 0): Secret[] {
  if (text.length < 6) return []
  const shown = withoutControlCodes(text)
  const secrets = inPlainText(shown, depth)
  if (shown === text) return secrets.filter(isUnmasked)
  // Colour codes may split a secret from its name, and a window title or a link may hold one.
  const inCodes = inPlainText(text, depth).filter(
    ({ value }) => !shown.includes(withoutControlCodes(value).slice(0, 8)),
  )
  return [...spansInOriginal(text, secrets), ...inCodes].filter(isUnmasked)
}
