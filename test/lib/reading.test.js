// Reading on a host that has lost a model, or has older history.
import { expect, test } from 'vitest'
import { mount, prompt, sessionOf, text } from '../support/stand-in-host.js'

const DEFAULT = { provider: 'cloud', model: 'large' }

/** A host with one provider, and the models that it was asked for. */
async function hostWithCloud() {
  const asked = []
  const llm = {
    async resolveModelInfo(provider) {
      if (provider !== 'cloud') throw Object.assign(new Error('no adapter'), { code: 'NO_ADAPTER' })
      return {}
    },
    async *stream({ model }) {
      asked.push(model)
      yield { type: 'text-delta', text: '{"facts":[]}' }
    },
  }
  return { asked, ...(await mount({ llm, agentDefaultModel: { currentSelection: () => DEFAULT } })) }
}

const sessionNamed = (id) => ({ ...sessionOf(4), header: { ...sessionOf(4).header, id } })

test('work whose model is gone waits, says so, and goes to no other', async () => {
  const { asked, emit, api } = await hostWithCloud()
  const source = { kind: 'model', provider: 'laptop', model: 'small' }
  emit(sessionNamed('first'), 'user/message', prompt('a', 'Check my medical records.'))
  emit(sessionNamed('first'), 'assistant/message', {
    message: { id: 'b', role: 'assistant', content: text('They are fine.'), source },
  })
  await expect.poll(async () => (await api.get('/health')).records).toBe(2)
  emit(sessionNamed('second'), 'user/message', prompt('c', 'Add the export.'))
  await expect
    .poll(async () => (await api.get('/health')).cause)
    .toMatch(/waits for the model laptop\/small.*set factModel/)
  expect([asked, (await api.get('/facts/status')).tokensInAll]).toEqual([[], 0])
})

test('older history is offered with a model and an estimate, and read after one request', async () => {
  const { asked, emit, api, memory } = await hostWithCloud()
  await memory.talk(['Rename the ledger.', 'It is renamed.'])
  const { history } = await api.get('/facts/status')
  expect([history.unasked, history.tokens > 0, history.offered, history.readers]).toEqual([1, true, DEFAULT, []])
  await api.post('/facts/history', { model: history.offered })
  emit(sessionOf(4), 'turn/end', {})
  await expect.poll(async () => (await api.get('/facts/status')).waiting).toBe(0)
  expect(asked).toEqual(['large'])
})
