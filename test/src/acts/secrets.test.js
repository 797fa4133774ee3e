// Secrets that older rules let into the store.
import { expect, test } from 'vitest'
import { filesHolding, scratchMemory, WORKSPACE } from '../../support/memory.js'
import { storedUnderOlderRules } from '../../support/older-rules.js'

const KEY = `sk-${'7f3a'.repeat(8)}`

test('a key is masked at once and leaves no byte; the rest is listed, and masked when that is confirmed', async () => {
  const dataDir = await storedUnderOlderRules([
    `bash(${JSON.stringify({ command: `echo hi\n${KEY}` })})`,
    'mongosh -p Wombat7horse',
    'sqlcmd -U sa -P Numbat7horse',
    `bash(${JSON.stringify({ command: 'echo\nWombat7horse' })})`,
    'in as \u001B[1mWombat7horse\u001B[0m',
  ])
  const memory = await scratchMemory({ dataDir })
  await memory.idle()
  expect(filesHolding(dataDir, KEY.slice(3))).toEqual([])
  const { suspects, ...counts } = await memory.secrets()
  expect(counts).toEqual({ masked: 1, finished: true, count: 2 })
  expect(suspects.map(({ passages }) => passages)).toEqual([
    ['sqlcmd -U sa -P Nu••••••••••'],
    ['mongosh -p Wo••••••••••'],
  ])
  expect(await memory.texts()).toContain('mongosh -p Wombat7horse')

  expect(await memory.maskSecrets([suspects[1].ref])).toEqual({ masked: 3, scrubbed: true })
  expect(filesHolding(dataDir, 'Wombat7horse')).toEqual([])
  expect(await memory.search('mongosh')).toMatchObject([{ text: 'mongosh -p [secret]' }])
  expect(await memory.secrets()).toMatchObject({ count: 1 })
})

test('a marked passage stays covered when a key before it is masked', async () => {
  const passage = 'The Redis host is cache-7.internal.'
  const dataDir = await storedUnderOlderRules([`Use ${KEY} for it. ${passage} Files are in GB18030.`], (memory) =>
    memory.mark('m0', { neverInject: true, passage }),
  )
  const memory = await scratchMemory({ dataDir })
  await memory.idle()
  expect((await memory.read('m0')).record.passages).toEqual([{ mark: 'neverInject', text: passage }])
  expect(await memory.ask('What are files in, GB18030?', { workspace: WORKSPACE })).toMatch(
    /^(?![^]*cache-7)[^]*GB18030/,
  )
})

test("a confirmed secret also leaves another note's bans, and a hidden phrase", async () => {
  const dataDir = await storedUnderOlderRules(['mongosh -p Wombat7horse'], (memory) =>
    memory.remember({ text: 'Keep off production.', commands: ['prodctl Wombat7horse', 'prodctl drop'] }),
  )
  const memory = await scratchMemory({ dataDir })
  await memory.idle()
  await memory.hidePhrase({ phrase: 'prodctl Wombat7horse' })
  await memory.maskSecrets(['m0'])
  expect(filesHolding(dataDir, 'Wombat7horse')).toEqual([])
  expect((await memory.guards({ id: 's' })).guards).toMatchObject([{ commands: ['prodctl drop'] }])
})
