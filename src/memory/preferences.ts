// What the user can tune: workspace labels, reminder rules and synonyms.
import { z } from 'zod'
import { MemoryError } from '../errors.ts'
import * as inputs from '../inputs.ts'
import type { Language } from '../model.ts'
import { compileTrigger } from '../retrieve/reminders.ts'
import { refOf } from '../store/ids.ts'
import { listWorkspaces, saveWorkspace, setWorkspaceTitle } from '../store/sessions.ts'
import { getSetting, setSetting, settingsOf } from '../store/settings.ts'
import { buildThesaurus, BUILT_IN_SYNONYMS, type Thesaurus } from '../text/synonyms.ts'
import type { Rule, SynonymGroup, WorkspaceView } from '../views.ts'
import { BUILT_IN_RULES } from '../wording/reminders.ts'
import type { Core } from './core.ts'
import { pathOf, workspaceOf } from './workspace.ts'
import { isExcluded } from './write/recording.ts'

/** By path. The config comes first, then the panel, then the host's title, then the folder's name. */
export function labelsOf({ db, config }: Core): Map<string, string> {
  const workspaces = listWorkspaces(db)
  const namesakes = Map.groupBy(workspaces, ({ name, title }) => title ?? name)
  const defaults = workspaces.map(({ path, name, title }): [string, string] => {
    const label = title ?? name
    return [path, namesakes.get(label)!.length > 1 ? `${path.split('/').at(-2)}/${label}` : label]
  })
  const configured = Object.entries(config.workspaceLabels).map(([path, label]): [string, string] => [
    pathOf(db, path),
    label,
  ])
  return new Map([...defaults, ...settingsOf<string>(db, 'label'), ...configured])
}

export function workspaces(core: Core): WorkspaceView[] {
  const labels = labelsOf(core)
  return listWorkspaces(core.db).map(({ path, entries }) => ({
    path,
    entries,
    label: labels.get(path)!,
    excluded: isExcluded(core.db, path),
  }))
}

export async function labelWorkspace({ db }: Core, change: unknown): Promise<void> {
  const { workspace, label } = inputs.parse(inputs.label, change)
  await db.write(() => {
    saveWorkspace(db, workspaceOf(db, workspace))
    setSetting(db, 'label', pathOf(db, workspace), label || null)
  })
}

export async function titleWorkspaces({ db }: Core, titles: unknown): Promise<void> {
  const parsed = inputs.parse(z.array(inputs.label), titles)
  await db.write(() => parsed.forEach(({ workspace, label }) => setWorkspaceTitle(db, pathOf(db, workspace), label)))
}

type RuleFields = z.output<typeof inputs.rule>

export function rules({ db, config }: Core, language: Language = config.language === 'zh' ? 'zh' : 'en'): Rule[] {
  const switches = settingsOf<boolean>(db, 'rule-switch')
  return [
    ...BUILT_IN_RULES.map(({ id, triggers, text }) => ({
      id,
      trigger: triggers.join('|'),
      text: text[language],
      builtIn: true,
    })),
    ...Array.from(settingsOf<RuleFields>(db, 'rule'), ([id, fields]) => ({ id, ...fields, builtIn: false })),
  ].map((rule) => ({ ...rule, enabled: switches.get(rule.id) ?? true }))
}

/** Checked and masked. Its id follows from its content, so the same rule made on two machines is one. */
export function ruleOf({ masker }: Core, input: unknown): { id: string; fields: RuleFields } {
  const { trigger, text } = inputs.parse(inputs.rule, input)
  if (compileTrigger(trigger).test('')) throw new MemoryError('invalid', 'trigger: matches every message')
  if (masker.mask(trigger) !== trigger) throw new MemoryError('invalid', 'trigger: holds a secret')
  const fields = { trigger, text: masker.mask(text) }
  return { id: refOf(JSON.stringify(fields)), fields }
}

export async function addRule(core: Core, input: unknown): Promise<Rule> {
  const { id, fields } = ruleOf(core, input)
  await core.db.write(() => setSetting(core.db, 'rule', id, fields))
  return rules(core).find((rule) => rule.id === id)!
}

export async function switchRule(core: Core, id: string, enabled: boolean): Promise<void> {
  if (!rules(core).some((rule) => rule.id === id)) throw new MemoryError('not_found', `id: there is no rule ${id}`)
  await core.db.write(() => setSetting(core.db, 'rule-switch', id, enabled))
}

export async function removeOwn({ db }: Core, kind: 'rule' | 'synonyms', id: string): Promise<void> {
  if (!getSetting(db, kind, id)) throw new MemoryError('not_found', `id: ${id} is not one of your own`)
  await db.write(() => setSetting(db, kind, id, null))
}

export const synonyms = ({ db }: Core): SynonymGroup[] =>
  Array.from(settingsOf<string[]>(db, 'synonyms'), ([id, words]) => ({ id, words }))

export function synonymGroupOf({ masker }: Core, input: unknown): SynonymGroup {
  const words = [...new Set(inputs.parse(inputs.synonyms, input).words.map((word) => masker.mask(word.trim())))].sort()
  if (words.length < 2) throw new MemoryError('invalid', 'words: needs two different words')
  return { id: refOf(JSON.stringify(words)), words }
}

export async function addSynonyms(core: Core, input: unknown): Promise<SynonymGroup> {
  const group = synonymGroupOf(core, input)
  await core.db.write(() => setSetting(core.db, 'synonyms', group.id, group.words))
  return group
}

let built: { ids: string; thesaurus: Thesaurus } | undefined

export function thesaurusOf(core: Core): Thesaurus {
  const own = synonyms(core)
  const ids = own.map(({ id }) => id).join()
  if (built?.ids !== ids)
    built = { ids, thesaurus: buildThesaurus([...BUILT_IN_SYNONYMS, ...own.map(({ words }) => words)]) }
  return built.thesaurus
}
