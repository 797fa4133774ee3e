import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { oldestFirst } from '../../../src/blocks/lines.ts'
import { pack } from '../../../src/blocks/pack.ts'
import { SignIndex } from '../../../src/embeddings/vectors.ts'
import { UNRANKED } from '../../../src/model/block.ts'
import { quoteInline } from '../../../src/text/defuse.ts'
import { estimateTokens } from '../../../src/text/estimate.ts'
import { excerptOf } from '../../../src/text/excerpt.ts'
import { TOOL_DEFINITION } from '../../../lib/host/tool.ts'
import { messyText, SEEDED } from '../../support/arbitrary.js'

test('a block is within its budget, and holds each of its lines whole', () => {
  const budgets = fc.record({ tokens: fc.integer({ min: 10, max: 500 }), chars: fc.integer({ min: 50, max: 2000 }) })
  return fc.assert(
    fc.property(fc.array(messyText), budgets, fc.constantFrom('en', 'zh'), (texts, budget, language) => {
      const lines = texts.map((text, key) => ({
        entry: { key, ref: 'r', source: 'user', time: key },
        excerpt: quoteInline(text),
        why: UNRANKED,
      }))
      const { text, items } = pack(lines, {
        kind: 'band',
        budget,
        locale: { language, timeZone: 'UTC' },
        order: oldestFirst,
      })
      expect(estimateTokens(text)).toBeLessThanOrEqual(budget.tokens)
      expect(text.length).toBeLessThanOrEqual(budget.chars)
      expect(text.split('\n').slice(2, -1)).toEqual(items.map((item) => expect.stringContaining(`: ${item.text}`)))
    }),
    SEEDED,
  )
})

test('an excerpt is made of the text, and is about as long as allowed', () => {
  const prose = fc.array(fc.constantFrom('pool', '灰度', '📦', ' ', ' ', '. ', '。', ', '), {
    maxLength: 300,
    size: 'max',
  })
  return fc.assert(
    fc.property(prose, fc.integer({ min: 5, max: 80 }), (pieces, tokens) => {
      const text = pieces.join('')
      const excerpt = excerptOf(text, { tokens, worth: (part) => +part.includes('📦') })
      for (const piece of excerpt.split('…')) expect(quoteInline(text)).toContain(piece.trim())
      expect(estimateTokens(excerpt.replace(/[…\s]/g, ''))).toBeLessThanOrEqual(tokens + 1e-6)
    }),
    SEEDED,
  )
})

test('the sign index finds what an exhaustive comparison finds', () => {
  const distance = (a, b) => ((a ^ b) >>> 0).toString(2).replaceAll('0', '').length
  return fc.assert(
    fc.property(fc.array(fc.integer(), { maxLength: 80, size: 'max' }), fc.integer(), (words, question) => {
      const index = new SignIndex()
      index.add(words.map((word, key) => ({ key, workspace: 1, signs: Int32Array.of(word) })))
      const expected = words.map((word) => distance(word, question)).sort((a, b) => a - b)
      expect(
        index.nearest(Int32Array.of(question), new Set([1]), 5).map((key) => distance(words[key], question)),
      ).toEqual(expected.slice(0, 5))
    }),
    SEEDED,
  )
})

test("the tool's definition is under 350 tokens", () => {
  expect(estimateTokens(JSON.stringify(TOOL_DEFINITION))).toBeLessThan(350)
})

test("each of the tool's parameters has one type, as DSH requires", () => {
  const types = Object.values(TOOL_DEFINITION.parameters.properties).map(({ type }) => typeof type)
  expect(new Set(types)).toEqual(new Set(['string']))
})

test('a line brings its correction, though that has taken room as a spent line', () => {
  const lineOf = (key, excerpt) => ({
    entry: { key, ref: `r${key}`, source: 'user', time: key },
    excerpt,
    why: UNRANKED,
  })
  const correction = lineOf(2, 'The port is now 9090.')
  const packing = {
    kind: 'recall',
    budget: { tokens: 200 },
    locale: { language: 'en', timeZone: 'UTC' },
    order: oldestFirst,
  }
  const spent = { ...correction, isSpent: true }
  expect(pack([spent], packing).silence).toBe('no-match')
  const { items } = pack([spent, { ...lineOf(1, 'The port is 8080.'), later: [correction] }], packing)
  expect(items.map(({ text }) => text)).toEqual(['The port is now 9090.', 'The port is 8080.'])
})
