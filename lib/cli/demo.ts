import type { Memory } from '../../src/api/operations.ts'
import type { MessageInput } from '../../src/api/inputs.ts'
import { textOfBlocks } from '../../src/model/block.ts'
import { DAY_MS } from '../../src/model/time.ts'
import { failedResultsIn } from '../../src/text/commands.ts'
import { textOfCall } from '../../src/text/json.ts'
import { DEMO_READINGS, readAsScripted } from './demo-reading.ts'
import { DEMO_NOTES, DEMO_SESSIONS } from './demo-script.ts'

const TURN_MS = 4 * 60_000

/** Plays the script as the plugin would, so that the blocks and receipts are the real ones. */
export async function playDemo(memory: Memory): Promise<void> {
  const now = Date.now()
  for (const note of DEMO_NOTES) await memory.remember({ ...note, time: now - 28 * DAY_MS })
  await memory.addSynonyms({ words: ['rider', 'courier', '骑手'] })

  for (const [number, { daysAgo, workspace, title, turns }] of DEMO_SESSIONS.entries()) {
    const session = { id: `demo-${number}`, workspace, title }
    const context = { messageIds: [] as string[], shown: '' }
    for (const [at, [question, reply, ...runs]] of turns.entries()) {
      const time = Math.round(now - daysAgo * DAY_MS + at * TURN_MS)
      const messageId = `${session.id}-${at}`
      const started = performance.now()
      const blocks = await memory.prepareTurn({ session, question, previous: turns[at - 1]?.[0], context, now: time })
      const tools = runs
        .flatMap(([command, output]) => [textOfCall('bash', JSON.stringify({ command })), output])
        .map((text) => ({ role: 'tool' as const, tool: 'bash', text }))
      const outputs = failedResultsIn(tools).map(({ text }) => text)
      const remedies = await memory.prepareRemedies({ session, outputs, previous: question, context, now: time })
      blocks.push(...remedies)
      await memory.saveReceipt({ session, messageId, time, blocks, milliseconds: performance.now() - started })

      const parts: Omit<MessageInput, 'id'>[] = [
        { role: 'user', text: question },
        ...tools,
        { role: 'assistant', text: reply },
      ]
      const messages = parts.map((part, step) => ({
        ...part,
        id: messageId + '+'.repeat(step),
        time: time + step * 9000,
      }))
      await memory.record(session, messages)
      context.messageIds.push(...messages.map(({ id }) => id))
      context.shown += `${textOfBlocks(blocks)}\n`
    }
    await memory.extractFacts(readAsScripted(DEMO_READINGS[title]!))
  }
}
