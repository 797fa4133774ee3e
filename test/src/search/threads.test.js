import { expect, test } from 'vitest'
import { usedMemory } from '../../support/history.js'
import { DAY, WORKSPACE } from '../../support/memory.js'

test("the user's answer is recalled with its question, though another session spoke in between", async () => {
  const memory = await usedMemory()
  const time = Date.now() - DAY
  const turns = [
    ['a', 'assistant', 'Which region should the invoices bucket live in?'],
    ['b', 'user', 'Rename the cart module.'],
    ['a', 'user', 'Frankfurt, near the auditors.'],
  ]
  for (const [at, [id, role, text]] of turns.entries())
    await memory.record({ id, workspace: WORKSPACE }, [{ id: `m${at}`, role, text, time: time + at * 1000 }])
  expect(await memory.ask('Which region is the invoices bucket in?')).toContain('Frankfurt')
})
