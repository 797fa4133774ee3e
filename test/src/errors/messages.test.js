import { expect, test } from 'vitest'
import { en } from '../../../src/errors/en.ts'
import { message, ofField, say } from '../../../src/errors/message.ts'
import { zh } from '../../../src/errors/zh.ts'

test('a message has the same values in both languages', () => {
  const namesIn = (table) => Object.entries(table).map(([code, text]) => [code, new Set(text.match(/\{\w+\}/g))])
  expect(namesIn(zh)).toEqual(namesIn(en))
})

test('a value stays text, whatever it holds', () => {
  expect(say(ofField('ref', message('noEntry', { name: '{field} $&' })))).toBe('ref: nothing is stored as {field} $&')
})
