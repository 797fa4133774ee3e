// A subagent works for its session, and is forgotten with it. A fork is the user's own conversation.
import { describe, expect, test } from 'vitest'
import { exchange, firstTurn, textOf, usedMemory } from '../../support/history.js'
import { DAY, filesHolding, WORKSPACE } from '../../support/memory.js'

const time = Date.now() - 10 * DAY

describe.each([
  ['Xylophagus', 'Study our merger target.', 'Our merger target is Xylophagus.', 'What is our merger target?'],
  ['饕餮', '调查一下我们的收购对象。', '我们的收购对象是饕餮公司。', '我们的收购对象是什么？'],
])('forgetting the session about %s', (word, task, answer, question) => {
  const delegate = (memory, id, parent, reply = answer) =>
    memory.record({ id, workspace: WORKSPACE, parent, subagent: true, createdAt: time + 10 }, [
      { id: `${id}-task`, role: 'tool', tool: 'subagent prompt', text: task, time: time + 10 },
      { id: `${id}-answer`, role: 'assistant', text: reply, time: time + 20 },
    ])

  async function withSession() {
    const memory = await usedMemory()
    await memory.record({ id: 'main', workspace: WORKSPACE, createdAt: time }, exchange('main', [task, answer], time))
    return memory
  }

  test.each([
    ['a subagent', { child: 'main' }],
    ['subagents of subagents', { child: 'main', sibling: 'main', grandchild: 'child' }],
  ])('counts and erases %s', async (_, parents) => {
    const memory = await withSession()
    for (const [id, parent] of Object.entries(parents)) await delegate(memory, id, parent)
    const count = 2 + 2 * Object.keys(parents).length
    expect((await memory.previewForget({ session: 'main' })).count).toBe(count)
    expect((await memory.forget({ session: 'main' })).erased).toBe(count)
    expect(textOf(await firstTurn(memory, question))).not.toContain(word)
    expect(filesHolding(memory.dataDir, word.slice(1))).toEqual([])
  })

  test('keeps out a subagent that backfill reaches later', async () => {
    const memory = await withSession()
    await memory.forget({ session: 'main' })
    await delegate(memory, 'child', 'main')
    await delegate(memory, 'grandchild', 'child')
    expect(filesHolding(memory.dataDir, word.slice(1))).toEqual([])
  })

  test("spares a fork, and the fork's subagents", async () => {
    const memory = await withSession()
    const fork = { id: 'fork', workspace: WORKSPACE, parent: 'main', createdAt: time + 5 }
    await memory.record(fork, exchange('fork', ['Draw the mascot.', 'Drawn.'], time + 5))
    await delegate(memory, 'painter', 'fork', 'Painted.')
    expect((await memory.forget({ session: 'main' })).erased).toBe(2)
    for (const session of ['fork', 'painter']) expect(await memory.texts({ session })).toHaveLength(2)
  })
})
