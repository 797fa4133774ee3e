// Copies of one text from which different parts have been taken, each leaving a marker in its place.
import type { Reach } from '../model/act.ts'
import type { Span } from '../model/entry.ts'
import { GAP, MASK } from './markers.ts'
import { literally, placesOfPattern } from './phrase.ts'
import { merged, overlaps } from './sentences.ts'

const MARKER = new RegExp([MASK, GAP].map(literally).join('|'), 'g')
/** How many markers of either copy one difference may run over before a marker of the other ends it. */
const LOOKAHEAD = 4
/** Text that is this long and the same in both is not there by chance. */
const SURE_CHARS = 16
/** Each may take a level of the stack. */
const MOST_STEPS = 2000

/** A stretch of one text, and what stands in its place in another. */
export interface Change {
  from: Span
  to: Span
}

/** What to take out of a text. */
export interface Cut extends Span {
  marker: typeof GAP | typeof MASK
}

const markersIn = (text: string): Span[] => placesOfPattern(text, MARKER)

/** Where an erasure overlaps a secret, the marker is the erasure's. */
export function mergedCuts(cuts: Cut[]): Cut[] {
  const erasures = cuts.filter(({ marker }) => marker === GAP)
  return merged(cuts).map((span) => ({ ...span, marker: erasures.some((cut) => overlaps(cut, span)) ? GAP : MASK }))
}

/** The cuts must be in order, and apart. */
export function applyCuts(text: string, cuts: Cut[]): { text: string; changes: Change[] } {
  const changes: Change[] = []
  let result = ''
  for (const { start, end, marker } of cuts) {
    result += text.slice(changes.at(-1)?.from.end ?? 0, start)
    changes.push({ from: { start, end }, to: { start: result.length, end: result.length + marker.length } })
    result += marker
  }
  return { text: result + text.slice(changes.at(-1)?.from.end ?? 0), changes }
}

/** Where a span is once the text has changed. It grows to take in any change that it ends within. */
export function movedSpan({ start, end }: Span, changes: Change[]): Span {
  const first = changes.findLast(({ from }) => from.start <= start)
  const last = changes.findLast(({ from }) => from.start < end)
  return {
    start: first ? (start < first.from.end ? first.to.start : first.to.end + start - first.from.end) : start,
    end: last ? last.to.end + Math.max(0, end - last.from.end) : end,
  }
}

/** A released sentence shrinks to what is left of it, so that it releases no other. Undefined if nothing is. */
export function movedReach(reach: Reach, changes: Change[]): Reach | undefined {
  const { start, end } = movedSpan(reach, changes)
  const moved = { ...reach, start, end, value: reach.value && movedSpan(reach.value, changes) }
  if (reach.ticked) return moved
  const isOwn = ({ from }: Change): boolean => from.start >= reach.start && from.end <= reach.end
  const shared = changes.filter((change) => !isOwn(change))
  moved.start = shared.find(({ to }) => to.start === start)?.to.end ?? start
  moved.end = shared.find(({ to }) => to.end === end)?.to.start ?? end
  return moved.start < moved.end ? moved : undefined
}

class Copy {
  readonly text: string
  readonly #markers: Span[]
  /** By offset, the first marker that ends after it. */
  readonly #firstAfter: Uint32Array

  constructor(text: string) {
    this.text = text
    this.#markers = markersIn(text)
    this.#firstAfter = new Uint32Array(text.length + 1)
    for (const [at, { end }] of this.#markers.entries()) this.#firstAfter.fill(at + 1, end, this.#markers[at + 1]?.end)
  }

  markersFrom(at: number): Span[] {
    const first = this.#firstAfter[at]!
    return this.#markers.slice(first, first + LOOKAHEAD)
  }

  /** Up to the next marker. */
  pieceAt(at: number): string {
    return this.text.slice(at, this.markersFrom(at)[0]?.start)
  }

  /** Where a piece of the other copy may begin in this one, whole or until a marker cuts it short. */
  *placesOf(piece: string, from: number): Generator<number> {
    for (let at = from; (at = this.text.indexOf(piece[0]!, at)) >= 0; at++) {
      const stop = this.markersFrom(at)[0]?.start ?? Infinity
      if (stop > at && this.text.startsWith(piece.slice(0, stop - at), at)) yield at
    }
  }
}

/** Where two copies may agree again after a difference: always at the end of a marker of `own`, or at their ends. */
function* resumptions(own: Copy, at: number, other: Copy, otherAt: number): Generator<[number, number]> {
  for (const { end } of own.markersFrom(at)) {
    const piece = own.pieceAt(end)
    if (end === own.text.length) yield [end, other.text.length]
    else if (piece !== '') for (const place of other.placesOf(piece, otherAt)) yield [end, place]
  }
}

interface Alignment {
  changes: Change[]
  sharedChars: number
}

/** It gives up on texts with very many markers. */
function search(one: string, other: string): { changes: Change[] | undefined; hasGivenUp: boolean } {
  const a = new Copy(one)
  const b = new Copy(other)
  const known = new Map<string, Alignment | undefined>()
  const hasGivenUp = (): boolean => known.size > MOST_STEPS
  const hasMarker = (copy: Copy, { start, end }: Span): boolean => (copy.markersFrom(start)[0]?.start ?? end) < end
  const isMarkers = (copy: Copy, { start, end }: Span): boolean =>
    copy.text.slice(start, end).replaceAll(MARKER, '') === ''
  const explains = ({ from, to }: Change): boolean =>
    hasMarker(a, from)
      ? hasMarker(b, to) || (isMarkers(a, from) && to.end > to.start)
      : isMarkers(b, to) && from.end > from.start

  function afterDifference(i: number, j: number): Alignment | undefined {
    const turned = resumptions(b, j, a, i).map(([end, place]): [number, number] => [place, end])
    let best: Alignment | undefined
    for (const [nextI, nextJ] of [resumptions(a, i, b, j), turned].values().flatMap((places) => places)) {
      if (hasGivenUp()) break
      const change = { from: { start: i, end: nextI }, to: { start: j, end: nextJ } }
      const rest = explains(change) ? alignFrom(nextI, nextJ) : undefined
      if (!rest) continue
      if (rest.sharedChars > (best?.sharedChars ?? -1)) best = { ...rest, changes: [change, ...rest.changes] }
      if (
        a.pieceAt(nextI).length >= SURE_CHARS &&
        a.pieceAt(nextI) === b.pieceAt(nextJ) &&
        isMarkers(a, change.from) &&
        isMarkers(b, change.to)
      )
        break
    }
    return best
  }

  function alignFrom(i: number, j: number): Alignment | undefined {
    const name = `${i} ${j}`
    if (known.has(name)) return known.get(name)
    known.set(name, undefined)
    const left = a.pieceAt(i)
    const right = b.pieceAt(j)
    const length = Math.min(left.length, right.length)
    if (left.slice(0, length) !== right.slice(0, length)) return undefined
    const isEnd = i + length === one.length && j + length === other.length
    const rest = isEnd ? { changes: [], sharedChars: 0 } : afterDifference(i + length, j + length)
    known.set(name, rest && { ...rest, sharedChars: rest.sharedChars + length })
    return known.get(name)
  }
  const changes = alignFrom(0, 0)?.changes
  return { changes, hasGivenUp: hasGivenUp() }
}

/**
 * How `other` differs from `one`, so that they share as much as they can. Undefined unless markers account for every
 * difference. Each marker is inside a change, even where both have it.
 */
export const changesBetween = (one: string, other: string): Change[] | undefined =>
  one === other ? markersIn(one).map((span) => ({ from: span, to: span })) : search(one, other).changes

/** False only where they surely differ by more than markers account for. */
export function mayBeCopies(one: string, other: string): boolean {
  const { changes, hasGivenUp } = search(one, other)
  return !!changes || hasGivenUp
}
