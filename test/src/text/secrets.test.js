import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { MASK, Masker } from '../../../src/text/secrets/mask.ts'
import { messyText, SEEDED } from '../../support/arbitrary.js'
import { HARMLESS, SECRETS } from '../../support/secrets.js'

const mask = (text) => new Masker().mask(text)

test('each invented secret is masked', () => {
  expect(SECRETS.filter(([text, secret]) => mask(text).includes(secret)).map(([text]) => text)).toEqual([])
})

test('look-alikes stay whole', () => {
  expect(HARMLESS.map(mask)).toEqual(HARMLESS)
})

test('what is around a secret stays, and masking again changes nothing', () => {
  expect(mask('export PAY_TOKEN=FAKE-0000-not-real-0000 # prod')).toBe(`export PAY_TOKEN=${MASK} # prod`)
  expect(mask('postgres://report:p4ss@w0rd@db.test/x')).toBe(`postgres://report:${MASK}@db.test/x`)
  const once = SECRETS.map(([text]) => mask(text))
  expect(once.map(mask)).toEqual(once)
})

test('a secret is masked when repeated bare: anywhere if it is distinctive, and in its session if it is a word', () => {
  const masker = new Masker()
  masker.mask('my password is swordfish. DB_PASSWORD=Fake9horse and postgres://postgres:postgres@db', 'one')
  expect(masker.mask('用Fake9horse和swordfish连上了postgres', 'one')).toBe(`用${MASK}和${MASK}连上了postgres`)
  expect(masker.mask('Fake9horse caught a swordfish', 'two')).toBe(`${MASK} caught a swordfish`)
})

test('a key is masked whatever text is around it', () => {
  const key = `sk-${'5e'.repeat(16)}`
  return fc.assert(
    fc.property(messyText, messyText, (before, after) => !mask(`${before} ${key} ${after}`).includes(key)),
    SEEDED,
  )
})
