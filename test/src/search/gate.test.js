// Each signal of the gate decides some turn: with its weight at zero, the gate says something else of that turn.
import { beforeAll, expect, test } from 'vitest'
import { needOf } from '../../../src/search/gate.ts'
import { FITTED } from '../../../src/search/fitted.ts'
import { labelledTurns } from '../../support/gate.js'

let turns
beforeAll(async () => void (turns = await labelledTurns()))

function verdictOn({ ranking, turn }) {
  const { need, confidence } = needOf(ranking, turn, ranking.hits)
  return confidence < 0.5 ? 'nothing' : need
}
const misjudged = () =>
  turns.filter((one) => !one.needs.includes(verdictOn(one))).map((one) => `${one.turn.message}: ${verdictOn(one)}`)

test('the gate says what each labelled turn needs', () => expect(misjudged()).toEqual([]))

const gates = Object.values(FITTED.gate)
const signals = new Set(gates.flatMap((weights) => Object.keys(weights))).difference(new Set(['bias']))

test.each([...signals])('without the signal %s it misjudges a turn', (signal) => {
  const real = structuredClone(gates)
  for (const weights of gates) weights[signal] = 0
  try {
    expect(misjudged()).not.toEqual([])
  } finally {
    for (const [at, weights] of gates.entries()) {
      delete weights[signal]
      Object.assign(weights, real[at])
    }
  }
})
