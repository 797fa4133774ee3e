import { expect, test } from 'vitest'
import { jsonLines, scratchFile } from '../../support/files.js'
import { scratchMemory } from '../../support/memory.js'

const timestamp = '2026-05-01T10:00:00.000Z'

test.each([
  [
    'Claude Code',
    { type: 'user', parentUuid: null, sessionId: 'a', timestamp, message: { role: 'user', content: 'Hi' } },
  ],
  ['Claude Code', { type: 'summary', summary: 'Mend the tests', leafUuid: 'b' }],
  ['Codex', { type: 'session_meta', timestamp, payload: { id: 'c', cwd: '/work/shop' } }],
  ['Codex', { id: 'd', timestamp, instructions: null }],
])('a log of %s is named, with the way to bring it in: %j', async (agent, row) => {
  const memory = await scratchMemory()
  await expect(memory.importFrom(scratchFile('log.jsonl', jsonLines([row])))).rejects.toThrow(
    new RegExp(`session log of ${agent}.*dsh-chat-import`),
  )
})
