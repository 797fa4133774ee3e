import { z } from 'zod'
import * as inputs from '../../src/inputs.ts'
import { type Backend, nothing, type Router } from './router.ts'

const named = z.object({ id: inputs.name })

export function preferenceRoutes({ get, post }: Router, { memory }: Backend): void {
  get('/workspaces', nothing, async () => ({ workspaces: await memory.workspaces() }))
  post('/workspaces/label', inputs.label, (change) => memory.labelWorkspace(change))
  post('/workspaces/recording', z.object({ workspace: inputs.name, on: z.boolean() }), (change) =>
    memory.setRecording(change),
  )

  get('/rules', z.object({ language: z.enum(['en', 'zh']).optional() }), async ({ language }) => ({
    rules: await memory.rules(language),
  }))
  post('/rules/add', inputs.rule, async (rule) => ({ rule: await memory.addRule(rule) }))
  post('/rules/switch', named.extend({ enabled: z.boolean() }), ({ id, enabled }) => memory.switchRule(id, enabled))
  post('/rules/remove', named, ({ id }) => memory.removeRule(id))

  get('/synonyms', nothing, async () => ({ synonyms: await memory.synonyms() }))
  post('/synonyms/add', inputs.synonyms, async (group) => ({ group: await memory.addSynonyms(group) }))
  post('/synonyms/remove', named, ({ id }) => memory.removeSynonyms(id))
}
