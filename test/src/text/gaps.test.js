import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { applyCuts, changesBetween, mergedCuts, movedSpan } from '../../../src/text/gaps.ts'
import { GAP } from '../../../src/text/markers.ts'
import { SEEDED } from '../../support/arbitrary.js'

const WORDS = Array.from({ length: 30 }, (_, at) => (at % 3 ? `w${at}x` : `词${at}字`))
const TEXT = WORDS.join(' ')
const spanOf = (text, first, last = first) => ({
  start: text.indexOf(WORDS[first]),
  end: text.indexOf(WORDS[last]) + WORDS[last].length,
})
const cuts = fc.array(
  fc
    .tuple(fc.nat(29), fc.nat(4), fc.constantFrom(GAP, '[secret]'))
    .map(([first, more, marker]) => ({ ...spanOf(TEXT, first, Math.min(29, first + more)), marker })),
  { maxLength: 4 },
)
const copy = cuts.map((some) => applyCuts(TEXT, mergedCuts(some)).text)
const wordsIn = (text) => WORDS.filter((word) => text.includes(word))

test('two copies that were cut differently are aligned on the words that both still have', async () => {
  await fc.assert(
    fc.property(copy, copy, (one, other) => {
      const changes = changesBetween(one, other)
      const shared = wordsIn(one).filter((word) => other.includes(word))
      expect(
        wordsIn(
          applyCuts(
            other,
            changes.map(({ to }) => ({ ...to, marker: GAP })),
          ).text,
        ),
      ).toEqual(shared)
      for (const at of shared.map((word) => WORDS.indexOf(word)))
        expect(movedSpan(spanOf(one, at), changes)).toEqual(spanOf(other, at))
    }),
    { ...SEEDED, numRuns: 2000 },
  )
})

test('what no marker accounts for is not placed', () => {
  expect(changesBetween(`The port is ${GAP}. The host is a.`, 'The port is 1. The host is b.')).toBeUndefined()
})

test('a log with thousands of masks is aligned', () => {
  const lines = Array.from({ length: 1500 }, (_, at) => `request ${at} was sent with the token [secret]`)
  const changes = changesBetween(lines.with(700, GAP).join('\n'), lines.join('\n'))
  expect(changes.filter(({ from, to }) => from.end - from.start !== to.end - to.start)).toHaveLength(1)
})
