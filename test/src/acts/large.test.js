// Acts where there is much to read or to scrub.
import { expect, test } from 'vitest'
import { filesHolding, scratchMemory, WORKSPACE } from '../../support/memory.js'

test('a hidden line of output is withheld in each long output that has it', async () => {
  const memory = await scratchMemory()
  const line = 'customer=Quillhaven balance=88213 status=overdue'
  const log = (run) => Array.from({ length: 400 }, (_, at) => `step ${at} of run ${run} finished fine`).join('\n')
  const texts = [line, ...Array.from({ length: 20 }, (_, run) => `${line}\n${log(run)}`)]
  await memory.record(
    { id: 's', workspace: WORKSPACE },
    texts.map((text, at) => ({ id: `m${at}`, role: 'tool', tool: 'bash', text })),
  )
  await memory.idle()
  await memory.mark('m0', { neverInject: true })
  for (let at = 1; at < texts.length; at++)
    expect((await memory.read(`m${at}`, { forModel: true })).record.text).not.toContain('Quillhaven')
})

test('a forgetting that does not wait leaves nothing to read, shows its scrub, and ends with clean files', async () => {
  const memory = await scratchMemory()
  await memory.talk(['The buyer is Zebrafish Ltd.'])
  await memory.hidePhrase({ phrase: 'zebrafish' })
  expect(await memory.startForgetting({ containing: 'zebrafish' })).toMatchObject({ erased: 1, scrubbed: false })
  expect((await memory.condition()).jobs).toMatchObject([{ name: 'scrub' }])
  expect([await memory.search('zebrafish'), await memory.acts()]).toEqual([[], []])
  await memory.idle()
  expect((await memory.condition()).jobs).toEqual([])
  expect(filesHolding(memory.dataDir, 'zebrafish')).toEqual([])
})
