import { type ComponentChildren, h, type JSX } from 'preact'
import type { ModelName } from '../../../src/model/fact.ts'
import { sentences } from '../../../src/wording/format.ts'
import { api, get, post, type ReplyOf } from '../../api.ts'
import { type Fields, Form, Switch } from '../../components/actions.ts'
import { Choice, field } from '../../components/fields.ts'
import { card, loaded } from '../../components/frames.ts'
import { modelOf } from '../../format.ts'
import { html } from '../../html.ts'
import { useLoad, useRead } from '../../load.ts'
import { usePanel } from '../../panel.ts'
import { useTask } from '../../task.ts'
import { Rules, Synonyms } from './tuning.ts'

type InForce = ReplyOf<typeof api.config.$get>
type Key = InForce['fixed'][0]

/** A key that the config sets is shown, but cannot be changed here. */
function Setting({
  name,
  fixed,
  children,
}: Pick<InForce, 'fixed'> & { name: Key; children?: ComponentChildren }): JSX.Element {
  const { settings } = usePanel().words
  const isFixed = fixed.includes(name)
  return html`<fieldset disabled=${isFixed}>
    ${children}${isFixed && html`<span class="hint">${settings.fixed}</span>`}
  </fieldset>`
}

/** Only those that the user has changed, since another tab may have changed the rest. A disabled field is not among them. */
function changedIn(shown: InForce['config'], fields: Fields): object {
  const given = Object.entries(fields).map(
    ([name, value]) => [name, name === 'language' ? value : Number(value)] as const,
  )
  return Object.fromEntries(given.filter(([name, value]) => value !== shown[name as Key]))
}

function ModelChoice({ config: { factModel } }: InForce): JSX.Element {
  const { words, report } = usePanel()
  const models = useLoad('', () => get(api.facts.models)).data?.models ?? []
  const { start } = useTask(
    (value: string) => post(api.settings, { factModel: value ? JSON.parse(value) : null }),
    report,
  )
  const valueFor = ({ provider, model }: ModelName): string => JSON.stringify({ provider, model })
  return h(Choice, {
    label: words.settings.factModel,
    value: factModel && valueFor(factModel),
    unlisted: factModel && modelOf(factModel),
    options: [
      ['', words.settings.answeringModel],
      ...models.map((model): [string, string] => [valueFor(model), modelOf(model)]),
    ],
    onChange: start,
  })
}

function Choices(inForce: InForce): JSX.Element {
  const { config, fixed } = inForce
  const { settings, save } = usePanel().words
  const setting = (name: Key, control: JSX.Element): JSX.Element => h(Setting, { name, fixed }, control)
  const number = (
    name: 'briefTokens' | 'recallTokens' | 'bandTokens' | 'bandHours' | 'factTokensPerDay',
  ): JSX.Element =>
    setting(name, field(settings[name], html`<input type="number" name=${name} defaultValue=${config[name]} />`))
  const flag = (name: 'suggestRules' | 'guardRules' | 'facts', whenOn: true | 'new'): JSX.Element =>
    setting(
      name,
      h(Switch, {
        label: settings[name],
        isOn: config[name] !== false,
        run: (on) => post(api.settings, { [name]: on && whenOn }),
      }),
    )
  const form = (...controls: JSX.Element[]): JSX.Element =>
    h(
      Form,
      { run: (fields) => post(api.settings, changedIn(config, fields)) },
      html`<div class="filters top">${controls}</div>
        <div class="actions"><button class="solid">${save}</button></div>`,
    )
  const language = h(Choice, {
    name: 'language',
    label: settings.language,
    value: config.language,
    options: Object.entries(settings.languages),
  })
  return html`
    ${card(settings.blocks, [
      html`<p class="hint">${settings.blocksPurpose}</p>`,
      form(
        number('briefTokens'),
        number('recallTokens'),
        number('bandTokens'),
        number('bandHours'),
        setting('language', language),
      ),
    ])}
    <div class="columns">
      ${card(settings.rules, [html`<p class="hint">${settings.rulesPurpose}</p>`, flag('suggestRules', true), flag('guardRules', true)])}
      ${card(settings.factsTitle, [html`<p class="hint">${settings.factsPurpose}</p>`, flag('facts', 'new'), setting('factModel', h(ModelChoice, inForce)), form(number('factTokensPerDay'))])}
    </div>
  `
}

function Endpoint({ config: { embeddings }, fixed }: InForce): JSX.Element {
  const { settings, save } = usePanel().words
  const isFixed = fixed.includes('embeddings')
  async function run({ url = '', model = '', action }: Fields): Promise<string> {
    const endpoint = isFixed ? undefined : { url: url.trim(), model: model.trim() }
    // One that does not answer is not saved.
    const tested = action === 'off' ? undefined : await post(api.settings.test, { embeddings: endpoint })
    if (action === 'test') return settings.connected(tested!.dimensions)
    await post(api.settings, { embeddings: action === 'off' ? null : endpoint })
    return action === 'off' ? settings.embeddingsOff : settings.embeddingsOn
  }
  const input = (name: 'url' | 'model', example: string): JSX.Element =>
    field(settings[name], html`<input name=${name} defaultValue=${embeddings?.[name]} placeholder=${example} />`)
  const inputs = html`<div class="filters wide">
    ${input('url', 'http://127.0.0.1:11434/v1')}${input('model', 'paraphrase-multilingual')}
  </div>`
  const body = html`
    <p class="hint">${settings.embeddingsPurpose}</p>
    ${h(Setting, { name: 'embeddings', fixed }, inputs)}
    <div class="actions">
      ${!isFixed && html`<button class="solid">${save}</button>`}
      <button name="action" value="test">${settings.test}</button>
      ${!isFixed && embeddings && html`<button name="action" value="off">${settings.switchOff}</button>`}
    </div>
  `
  return card(settings.embeddings, h(Form, { run }, body))
}

function Everything({ config, isInForce }: InForce): JSX.Element {
  const { settings } = usePanel().words
  const readers = useRead(api.facts.status).data?.history.readers ?? []
  const sent = sentences(
    config.embeddings && settings.sendsTo(config.embeddings.url),
    config.facts && (config.factModel ? settings.sendsToReader(modelOf(config.factModel)) : settings.sendsForFacts),
    ...readers.map((model) => settings.sendsHistory(modelOf(model))),
  )
  const body = html`
    <p class=${sent ? 'problem' : 'hint'}>${isInForce ? sent || settings.sendsNothing : settings.notInForce}</p>
    <dl class="settings">
      ${Object.entries(config).map(
        ([key, value]) =>
          html`<dt>${key}</dt>
            <dd>${typeof value === 'string' ? value : JSON.stringify(value)}</dd>`,
      )}
    </dl>
    <p class="hint">${settings.howToConfigure}</p>
  `
  return card(settings.inForce, body)
}

export function Settings(): JSX.Element {
  return html`${loaded(useRead(api.config), (inForce) => [inForce.isInForce && [h(Choices, inForce), h(Endpoint, inForce), html`<div class="columns">${h(Rules, {})} ${h(Synonyms, {})}</div>`], h(Everything, inForce)])}`
}
