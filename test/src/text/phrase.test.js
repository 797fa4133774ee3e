import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { hasPhrase, searchFor } from '../../../src/text/phrase.ts'
import { spanOfQuote } from '../../../src/text/sentences.ts'

test.each([
  ['Acme Holdings', 'for ACME\n  holdings, today', true, true],
  ['Acme Holdings', String.raw`write({"text":"Acme\nHoldings"})`, true, true],
  ['云图 科技', String.raw`"\u4e91\u56fe \u79d1\u6280"`, true, true],
  [String.raw`C:\Users\"ann"`, JSON.stringify(String.raw`C:\Users\"ann"`), true, true],
  ['Acme Holdings', '**Acme** Holdings', true, true],
  ['云图科技', '**云图**科技', true, true],
  ['云图科技', '云图，科技', false, false],
  ['hunter2', 'hunter2hunter2', true, false],
  ['a.c', 'abc', false, false],
  ['Acme Holdings', '/**\n * For Acme\n * Holdings only.\n */', true, true],
  ['Acme Holdings', '***`Acme`*** Holdings', true, true],
  ['Acme Holdings', JSON.stringify('/**\n\t * For Acme\n\t * Holdings'), true, true],
  ['user id', 'the column user_id', false, false],
  ['select from', 'SELECT * FROM', false, false],
  ['bob ', String.raw`C:\Users\bob\notes`, false, true],
  ['straße', 'STRAẞE', true, false],
  ['9.41\u202fPM', String.raw`9.41\u202fPM`, true, true],
  ['café—bar', String.raw`café\u2014bar`, true, true],
  // These would never end if a gap could take what a word is made of.
  [`${'* '.repeat(30)}x`, '*'.repeat(600), false, false],
  [`${'\\n '.repeat(30)}x`, '\\n'.repeat(600), false, false],
])('%j in %j: forgetting finds it (%s), and hiding (%s)', (phrase, text, isForgotten, isHidden) => {
  expect([searchFor(phrase)(text) >= 0, hasPhrase(text, phrase)]).toEqual([isForgotten, isHidden])
})

test('any part of a text is found in it, and in its JSON', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'aB1 \n\t\\"*(云é\u3000'.split('')), maxLength: 60 })
  await fc.assert(
    fc.asyncProperty(text, text, text, async (before, part, after) => {
      const whole = before + part + after
      expect(Math.min(...[whole, JSON.stringify(whole)].map(searchFor(part)))).toBeGreaterThanOrEqual(0)
    }),
    { seed: 1 },
  )
})

test('forgetting finds whatever hiding does', async () => {
  const words = fc.array(fc.constantFrom('ab', 'É', '云', 'a_b', '1'), { minLength: 1, maxLength: 3 })
  const gaps = fc.constantFrom(' ', '\n  ', '\\n', '** ', '`', '-', '')
  await fc.assert(
    fc.asyncProperty(words, gaps, async (parts, gap) => {
      const [phrase, text] = [parts.join(' '), `see ${parts.join(gap)}.`]
      expect(searchFor(phrase)(text) >= 0 || !hasPhrase(text, phrase)).toBe(true)
    }),
    { seed: 1 },
  )
})

test('a quotation is found through emphasis, in its own letter case', () => {
  expect(spanOfQuote('So use **pnpm** only.', 'use pnpm only')).toEqual({ start: 3, end: 20 })
  expect(spanOfQuote('So use pnpm only.', 'Use pnpm only')).toBeUndefined()
})
