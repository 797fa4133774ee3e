// Guesses which statement changes which. A link only brings the newer statement along with the older, so a false one
// costs a line, while a missing one lets an outdated value stand alone.
import { type Entry, OBJECTION } from '../model/entry.ts'
import { byTime, isLive } from '../model/time.ts'
import type { Db } from '../store/db.ts'
import { exchangeAround, replyBefore } from '../store/exchanges.ts'
import { type ClaimRow, claimsNear, disputedBy, saveClaim, saveLink } from '../store/guesses.ts'
import { refOf } from '../store/ids.ts'
import { type Claim, claimsOf } from '../text/claims.ts'
import { objects } from '../text/cues.ts'
import { isCjk, isSmallFigure } from '../text/tokenize.ts'

const LONGEST_DISPUTE = 8

interface DatedClaim extends Claim {
  key: number
  time: number
  /** A hash of its session, if it was captured live. */
  liveIn?: string
}

/** Within a live session the order of storing is the true one, even if the clock was put back meanwhile. */
const isBefore = (a: DatedClaim, b: DatedClaim): boolean =>
  (a.liveIn !== undefined && a.liveIn === b.liveIn ? a.key - b.key : byTime(a, b)) < 0

/** Short, since it is stored under each handle. */
const encode = ({ subject, value, mentions, named, changes, liveIn }: DatedClaim): string =>
  [subject.join(' '), value.join(' '), mentions.join(' '), +named, +changes, liveIn].join('|')

function decode({ key, time, claim }: ClaimRow): DatedClaim {
  const [subject = [], value = [], mentions = [], named, changes, liveIn] = claim
    .split('|')
    .map((part) => part.split(' ').filter(Boolean))
  return {
    key,
    time,
    subject,
    value,
    mentions,
    named: named?.[0] === '1',
    changes: changes?.[0] === '1',
    liveIn: liveIn?.[0],
  }
}

const includes = (whole: string[], part: string[]): boolean => part.every((token) => whole.includes(token))

function corrects(newer: Claim, older: Claim): boolean {
  const [value] = older.value
  if (value === undefined || (newer.value.length > 0 && includes(older.value, newer.value))) return false
  const isNarrower = includes(newer.subject, older.subject)
  const isWider = includes(older.subject, newer.subject)
  if (older.subject.length > 0 && newer.subject.length > 0 && newer.value.length > 0) {
    if (newer.changes ? isNarrower || isWider : isNarrower && isWider && newer.named && older.named) return true
  }
  // It names the old value.
  return older.named && newer.mentions.includes(value) && newer.value[0] !== value && !isSmallFigure(value)
}

/** Two claims are only compared if one is filed under a handle that the other seeks. */
function handlesOf({ subject, value, named, mentions }: Claim): { filed: string[]; sought: string[] } {
  const width = isCjk(subject[0] ?? '') ? 2 : 1
  const ends = subject.length > 0 && value.length > 0 ? [subject.slice(0, width), subject.slice(-width)] : []
  const bySubject = [...new Set(ends.map((end) => `:${end.join('')}`))]
  const own = named ? value.slice(0, 1) : []
  const tagged = (tag: string, tokens: string[]): string[] => tokens.map((token) => tag + token)
  return {
    filed: [...bySubject, ...tagged('=', own), ...tagged('~', mentions)],
    sought: [...bySubject, ...tagged('~', own), ...tagged('=', mentions)],
  }
}

/** Links an entry with those around it, which may be older or newer, as history arrives in any order. */
function linkClaims(db: Db, entry: Entry, version: number): void {
  const { key, time, session, storedAt } = entry
  const liveIn = session !== null && isLive(time, storedAt) ? refOf(session) : undefined
  // Claims of another version may have another shape.
  const versioned = (handles: string[]): string[] => handles.map((handle) => version + handle)
  for (const claim of claimsOf(entry.text)) {
    const { filed, sought } = handlesOf(claim)
    if (filed.length === 0) continue
    const own: DatedClaim = { ...claim, key, time, liveIn }
    for (const row of claimsNear(db, entry, versioned(sought)).filter((near) => near.key !== key)) {
      const other = decode(row)
      const [older, newer] = isBefore(other, own) ? [other, own] : [own, other]
      if (corrects(newer, older)) saveLink(db, { older: older.key, newer: newer.key, value: older.value[0]! })
    }
    saveClaim(db, entry, encode(own), versioned(filed))
  }
}

/** An objection disputes the reply before it, and the replies that the user has just disputed in turn. */
function linkObjection(db: Db, { key, source, text }: Entry): void {
  const reply = source === 'user' && objects(text) ? replyBefore(db, key) : undefined
  const exchange = reply === undefined ? undefined : exchangeAround(db, reply)
  if (exchange?.next !== key) return
  for (const older of [reply!, ...disputedBy(db, exchange.request, LONGEST_DISPUTE)])
    saveLink(db, { older, newer: key, value: OBJECTION })
}

export function linkCorrections(db: Db, entry: Entry, version: number): void {
  linkClaims(db, entry, version)
  linkObjection(db, entry)
}
