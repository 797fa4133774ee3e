import { expect, test } from 'vitest'
import { parseQuery } from '../../../src/search/query.ts'
import { namesReplacement, soundsDurable } from '../../../src/text/cues.ts'
import { isSmallTalk } from '../../../src/text/words.ts'

test.each(["Don't stop, keep going, wait", 'Don’t stop, keep going, wait', '永远用 pnpm'])('%s is a rule', (text) => {
  expect([isSmallTalk(text), soundsDurable(text)]).toEqual([false, true])
})

test.each([
  ['刚才那个', 'last-work'],
  ['前面那个', 'last-work'],
  ['刚才那个缓存', 'topic'],
])('%s asks for %s', (message, intent) => {
  expect(parseQuery(message, { now: 0, timeZone: 'UTC', thesaurus: new Map() }).intent).toBe(intent)
})

test('a verb of change in a claim also names a replacement', () => {
  expect(namesReplacement('Node 从 20 升级到 22')).toBe(true)
})
