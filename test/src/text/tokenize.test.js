import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { quoteInline } from '../../../src/text/defuse.ts'
import { estimateTokens } from '../../../src/text/estimate.ts'
import { PASSAGE_TOKENS, passagesOf } from '../../../src/text/passages.ts'
import { clausesOf, sentencesOf, textOf } from '../../../src/text/sentences.ts'
import { isEntity, tokenize, tokensOfPhrase } from '../../../src/text/tokenize.ts'
import { messyText, SEEDED } from '../../support/arbitrary.js'

test.each([
  ['把灰度开关放到配置中心', ['灰度', '配置中心', '關', '開關']],
  ['我养了一只猫', ['猫']],
  [
    '改src/gen/api-client.ts里的resolveShippingZone',
    ['api-client.ts', 'src\\gen\\api-client.ts', 'client', 'shipping zones'],
  ],
  ['ＮＧＩＮＸ retried; we went home', ['nginx', 'retries', 'go']],
  ['45,000 rows on ports 80,443', ['45000', '45,000', '443']],
  ['v1.12.3 needs 512MB and C++', ['1.12.3', '512', 'c++']],
])('%s is found by its words', (text, queries) => {
  for (const query of queries) {
    expect(tokensOfPhrase(query)).not.toEqual([])
    expect(tokenize(text)).toEqual(expect.arrayContaining(tokensOfPhrase(query)))
  }
})

test('identifiers, paths, versions and error codes are entities; words are not', () => {
  const entities = ['parseRow', 'api-client.ts', '1.12.3', 'ERR_QUOTA', 'ECONNRESET', 'TS2322']
  expect([...entities, 'two-factor', 'and/or', 'GitHub', '21st', 'e.g'].filter(isEntity)).toEqual(entities)
})

test('a token is always one token to the index', () => {
  return fc.assert(
    fc.property(messyText, (text) => tokenize(text).every((token) => /^(?:[a-z\d._/+#-]|\P{ASCII})+$/u.test(token))),
    SEEDED,
  )
})

test('sentences, clauses and passages lose nothing but spaces', () => {
  const visible = (text) => text.replace(/\s/g, '')
  return fc.assert(
    fc.property(messyText, fc.constantFrom(sentencesOf, clausesOf, passagesOf), (text, split) => {
      expect(
        visible(
          split(text)
            .map((span) => textOf(text, span))
            .join(''),
        ),
      ).toBe(visible(text))
    }),
    SEEDED,
  )
})

test('a passage is within what a small model reads', () => {
  const text = '字'.repeat(1000) + ' word'.repeat(1000)
  expect(Math.max(...passagesOf(text).map((span) => estimateTokens(textOf(text, span))))).toBeLessThanOrEqual(
    PASSAGE_TOKENS + 1,
  )
})

test('quoted text is one line, and holds none of our tags', () => {
  return fc.assert(
    fc.property(messyText, (text) => !/[\n\r\u2028\u202e]|<\/?memory\b/.test(quoteInline(text))),
    SEEDED,
  )
})

test('a long sentence is cut between its words', () => {
  const text = 'elevenchars '.repeat(7).concat('a ').repeat(20)
  const words = passagesOf(text).flatMap((span) => textOf(text, span).trim().split(' '))
  expect(new Set(words)).toEqual(new Set(['elevenchars', 'a']))
})
