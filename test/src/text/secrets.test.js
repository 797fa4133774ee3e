import { hash } from 'node:crypto'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { findSecrets } from '../../../src/text/secrets/find.ts'
import { MASK } from '../../../src/text/markers.ts'
import { Masker } from '../../../src/text/secrets/mask.ts'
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

test('so is each in a tool call, after an escaped newline or quote, and the call stays JSON', () => {
  const argumentsOf = (text) => JSON.stringify({ command: `cat <<"END"\n${text}\nEND`, timeout: 5 })
  const masked = SECRETS.map(([text, secret]) => [mask(`bash(${argumentsOf(text)})`).slice(5, -1), secret])
  expect(masked.filter(([json, secret]) => JSON.parse(json).command.includes(secret))).toEqual([])
  expect(mask('login({"user":"ada","password":"sword fish"})')).toBe(`login({"user":"ada","password":"${MASK}"})`)
})

test('a secret is masked when repeated bare, unless it could be a word, a number or the name of a resource', () => {
  const masker = new Masker()
  const ordinary = ['swordfish', 'development', '20261224', 'postgres-auth-v2']
  for (const value of ['Fake9horse', ...ordinary]) expect(masker.mask(`DB_PASSWORD=${value}`)).toContain(MASK)
  expect(masker.mask(`用Fake9horse和${ordinary.join(' ')}连上了`)).toBe(`用${MASK}和${ordinary.join(' ')}连上了`)
})

test('a key is masked whatever text is around it', () => {
  const key = `sk-${'5e'.repeat(16)}`
  return fc.assert(
    fc.property(messyText, messyText, (before, after) => !mask(`${before} ${key} ${after}`).includes(key)),
    SEEDED,
  )
})

const PREFIXES = ['sk-', 'pypi-', 'xai-', 'gsk_', 'sk_test_', 'whsec_', 'glrt-', 'r8_', 'pplx-']

test("a name that only begins like a provider's key is left whole", async () => {
  const words = 'trusted publishing render texture helper functions vision latest gl json http v2 70b 1212 x86'.split(
    ' ',
  )
  const tail = fc.array(fc.constantFrom(...words), { minLength: 3, maxLength: 7 })
  await fc.assert(
    fc.property(fc.constantFrom(...PREFIXES), tail, fc.constantFrom('-', '_'), (prefix, parts, joint) => {
      const text = `See ${prefix}${['model', ...parts].join(joint)} for that.`
      expect(mask(text)).toBe(text)
    }),
    SEEDED,
  )
})

test('a random tail after such a prefix is masked, but is certain only in an exact form', async () => {
  const tailOf = (seed, length) => `7${hash('sha512', `${seed}`, 'base64url').slice(0, length - 2)}Q`
  await fc.assert(
    fc.property(fc.constantFrom(...PREFIXES), fc.nat(), fc.integer({ min: 24, max: 80 }), (prefix, seed, length) => {
      expect(mask(`use ${prefix}${tailOf(seed, length)} here`)).toBe(`use ${MASK} here`)
    }),
    SEEDED,
  )
  const isCertain = (text) => findSecrets(text).some(({ certain }) => certain)
  expect([`xai-${tailOf(1, 30)}`, `xai-${'aB3x'.repeat(20)}`].map(isCertain)).toEqual([false, true])
})

const tableOf = (heading, cell) => `| host | ${heading} |\n| --- | --- |\n| db | ${cell} |`

test.each(['password', 'credential', 'psk', '授权码', '秘钥'])('a column that is headed %s is masked', (heading) => {
  expect(mask(tableOf(heading, 'Xk9mQ2vLp7zR'))).toBe(tableOf(heading, MASK))
})

test('under a heading that may mean something else, only a key is masked', () => {
  const tables = [
    tableOf('auth', 'OAuth2'),
    tableOf('sk', 'ORDER#2024-01-01'),
    tableOf('SK', 'q7Zp3Kx9Lm2Vb8Nw4Rt6Yh1J'),
    tableOf('Auth token', 'Welcome1'),
    tableOf('Credentials', 'hunter22'),
  ]
  expect(tables.map((table) => mask(table).includes(MASK))).toEqual([false, false, true, true, true])
})

test("a secret is masked when repeated with JSON's escapes, but not in another case", () => {
  const masker = new Masker()
  masker.mask('password = "Fäke9horse!x"')
  const repeats = [String.raw`F\u00e4ke9horse!x`, String.raw`F\u00E4ke9horse!x`, 'fäke9horse!x']
  expect(repeats.map((text) => masker.mask(text))).toEqual([MASK, MASK, 'fäke9horse!x'])
})

test.each(['0', 'b', 'n', 'v'])('a short secret is masked again after the escape %s', (letter) => {
  const masker = new Masker()
  masker.mask('password=Xk9mQ2zp7')
  expect(masker.mask(`printf 'bob\\${letter}Xk9mQ2zp7' | base64`)).not.toContain('mQ2z')
})

test('a short secret that ends in a symbol is masked again, though a word follows it', () => {
  const masker = new Masker()
  masker.mask('password=Xk9#mQ2z!')
  expect(masker.mask('use Xk9#mQ2z!then go')).not.toContain('mQ2z')
})

test.each(['SK', 'SK_PROD', 'sk2', 'psk.dev'])('the name %s gives its value away with no other word near', (name) => {
  expect(mask(`${name}=Xq7vT2mZp9Lw4Rk8`)).toBe(`${name}=[secret]`)
})

test.each(['密码', '口令', '授权码'])('a made-up password on the line after %s is masked', (word) => {
  expect(mask(`${word} 如下:\nCorrectHorse12\n`)).not.toContain('Horse')
})
