// A store that has been in use. Many faults only show among other history, and in a new session.
import { randomUUID } from 'node:crypto'
import { onTestFinished, vi } from 'vitest'
import { corpus } from './corpus.js'
import { scratchMemory, WORKSPACE } from './memory.js'

const EXCHANGES = [
  ['Fix the footer on the checkout page.', 'The footer is fixed, and the page renders well.'],
  ['Add an index to the orders table.', 'I added the index, and the query is fast.'],
  ['The printer is named Gutenberg.', 'Noted: the printer is named Gutenberg.'],
  ['Write the changelog for this release.', 'The changelog is written.'],
  ['Why does the build take so long?', 'The build compiles the icons each time, so I cached them.'],
  ['把登录页的按钮改成蓝色。', '登录页的按钮已经改成蓝色。'],
  ['帮我整理一下接口文档。', '接口文档整理好了，放在 docs 目录。'],
  ['订单列表加一个导出功能。', '导出功能加好了，测试也通过了。'],
]

/** All of it is at least 50 days old, and no two stores share an id. */
export async function addHistory(memory, workspace = WORKSPACE) {
  for (const { messages } of corpus(99).sessions(100)) {
    const texts = messages.map(({ text }) => text)
    await memory.talk(texts, { workspace, time: messages[0].time })
  }
  for (const [at, texts] of EXCHANGES.entries()) await memory.talk(texts, { workspace, daysAgo: 60 - at })
  return memory
}

export const usedMemory = async (config) => addHistory(await scratchMemory(config))

export async function restart(memory, config) {
  await memory.close()
  return scratchMemory({ ...config, dataDir: memory.dataDir })
}

/** The blocks for the first message of a new session. */
export const firstTurn = (memory, question, workspace = WORKSPACE) =>
  memory.prepareTurn({ session: { id: randomUUID(), workspace }, question, context: { messageIds: [], shown: '' } })

export const textOf = (blocks) => blocks.map(({ text }) => text).join('\n')

/** A user's message and the reply, as `record` takes them. The same name gives the same ids, as a log read again does. */
export const exchange = (name, [said, reply], time = Date.now()) => [
  { id: `${name}-said`, role: 'user', text: said, time },
  { id: `${name}-reply`, role: 'assistant', text: reply, time: time + 1 },
]

/** Stops this thread's clock until the test ends. The result sets it, as an offset from where it stopped. */
export function stopClock() {
  const start = Date.now()
  vi.useFakeTimers({ toFake: ['Date'], now: start })
  onTestFinished(() => void vi.useRealTimers())
  return (offset) => void vi.setSystemTime(start + offset)
}
