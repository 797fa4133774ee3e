// How every text reader's time grows on long, repetitive input: node test/bench/patterns.js
import { parseQuery } from '../../src/search/query.ts'
import { deedOf } from '../../src/text/calls.ts'
import { claimsOf } from '../../src/text/claims.ts'
import { onlyLooks } from '../../src/text/commands.ts'
import { isUninformative } from '../../src/text/cues.ts'
import { readDates } from '../../src/text/dates/read.ts'
import { defuse, quoteInline } from '../../src/text/defuse.ts'
import { signatureOf } from '../../src/text/errors.ts'
import { excerptOf } from '../../src/text/excerpt.ts'
import { fingerprint } from '../../src/text/fold.ts'
import { passagesOf } from '../../src/text/passages.ts'
import { Masker } from '../../src/text/secrets/mask.ts'
import { clausesOf } from '../../src/text/sentences.ts'
import { tokenize } from '../../src/text/tokenize.ts'
import { millisecondsOf, rounded } from './harness.js'

const clock = { now: Date.now(), timeZone: 'UTC' }
const READERS = {
  tokenize,
  mask: (text) => new Masker().mask(text),
  dates: (text) => readDates(text, clock),
  clauses: clausesOf,
  passages: passagesOf,
  claims: (text) => claimsOf(text) && claimsOf(text.slice(0, 150)),
  hollow: (text) => isUninformative(text, true),
  defuse: (text) => defuse(text) + quoteInline(text) + fingerprint(text),
  errors: (text) => signatureOf(`Error: ${text}`) && signatureOf(text),
  command: (text) => onlyLooks(deedOf('bash', { command: text }, '/')),
  excerpt: (text) => excerptOf(text, { tokens: 50, worth: (part) => tokenize(part).length }),
  parseQuery: (text) => parseQuery(text, { ...clock, thesaurus: new Map() }),
}
const UNITS = [
  ...'a|1|aA|a1|a.|a-|a/|.|。|字|開| |\n|\\|"|<|=|:|a\u0301|📦|sk-|sk-1|eyJ|eyJaaaaaaaa.|://|://a:|token=|token="|password '.split(
    '|',
  ),
  ...'password is |password for a |密码|Bearer |cookie: a=|curl |mysql |xoxb-1|1月|march |is |to |改成|token=a1b2c3d4 '.split(
    '|',
  ),
  ...'\\"|"\\n|"a":"|a,password\n| -u a |echo a |login |auth("a", |a:a@|--a-|a/a |pass |key '.split('|'),
  'kind: Secret\ndata:\n a: ',
  'secret: "aaaaaaaa" ',
  '-----BEGIN PRIVATE KEY----- ',
  '-----BEGIN PRIVATE KEY-----\nAAAAAAAAAAAAAAAAAAAA\n',
]

const rows = {}
for (const [name, read] of Object.entries(READERS)) {
  const runs = []
  for (const unit of UNITS) {
    const timeAt = (chars) => millisecondsOf(() => read(unit.repeat(chars / unit.length)))
    runs.push({ unit, small: await timeAt(100_000), large: await timeAt(1_000_000) })
  }
  const { unit, small, large } = runs.sort((a, b) => b.large - a.large)[0]
  rows[name] = { 'worst input': unit.slice(0, 20), 'ms at 100,000': rounded(small), 'ms at 1,000,000': rounded(large) }
}
console.table(rows)
