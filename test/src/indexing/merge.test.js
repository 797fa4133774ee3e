import { expect, test } from 'vitest'
import { openStore } from '../../../src/store/open.ts'
import { mergeStep } from '../../../src/store/word-index.ts'
import { filesHolding, scratchMemory, WORKSPACE } from '../../support/memory.js'

test('a forgetting leaves no term that an unfinished merge had copied', async () => {
  const memory = await scratchMemory()
  const wordsAt = (at) => Array.from({ length: 60 }, (_, word) => `w${at}x${word}`).join(' ')
  const messages = Array.from({ length: 1900 }, (_, at) => ({ id: `m${at}`, role: 'user', text: wordsAt(at) }))
  await memory.record({ id: 's', workspace: WORKSPACE }, [
    { id: 'first', role: 'user', text: '000zebracrossing' },
    ...messages,
  ])
  await memory.idle()
  const db = await openStore(memory.dataDir)
  expect(await db.write(() => mergeStep(db, 'speech_index', true))).toBe(true)
  db.close()

  expect(await memory.forget({ id: 'first' })).toMatchObject({ scrubbed: true })
  expect(filesHolding(memory.dataDir, 'zebracross')).toEqual([])
})
