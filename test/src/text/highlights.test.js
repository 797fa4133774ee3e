import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { highlighted } from '../../../src/text/highlights.ts'

test.each([
  ['Retries were retried.', ['retry'], ['Retries', 'retried']],
  ['The webhooks fire.', ['webho'], ['webhooks']],
  ['See src/cart.ts, not the cartel.', ['src/cart.ts'], ['src/cart.ts']],
  ['資料在數據庫裡', ['数据库'], ['數據庫']],
  ['ﾃｽﾄdeployed it', ['deploying'], ['deployed']],
  ['Export the report by port.', ['port'], ['port']],
])('in %j, the words %j are pointed out as they are written', (text, words, expected) => {
  expect(highlighted(text, words).filter((_, at) => at % 2 === 1)).toEqual(expected)
})

test('the parts always add up to the text', async () => {
  const piece = fc.constantFrom('port', 'Ports', ' ', '端口', '端', 'İ', '😀', 'ﬁ', '.', 'a_b', '\u0301', '')
  await fc.assert(
    fc.property(fc.array(piece), fc.array(piece), (pieces, words) => {
      expect(highlighted(pieces.join(''), words).join('')).toBe(pieces.join(''))
    }),
    { seed: 15 },
  )
})
