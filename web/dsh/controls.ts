// What the plugin adds to DSH's page, as components of DSH's own React.
import type { ModelName } from '../../src/model/fact.ts'
import { api, get, post } from '../api.ts'
import type { Answers } from './answers.ts'
import { type Component, kitOf, type React } from './kit.ts'
import { offerOf } from './offer.ts'
import { switchOf } from './switch.ts'
import type { PanelWindow } from './window.ts'
import { WORDS, type Words } from './words.ts'

const NOTICE_POLL_MS = 3000

/** By the slot that each goes in. */
export function controlsOf(
  react: React,
  { panel, receipt }: Record<'panel' | 'receipt', PanelWindow>,
  answers: Answers,
): Record<string, Component> {
  const kit = kitOf(react)
  const { createElement: h, useState, useEffect, button, icon, useLanguage } = kit
  const useWords = (): Words => WORDS[useLanguage()]
  let sessionInView: string | undefined
  const Switch = switchOf(kit, panel, (id, state) => {
    sessionInView = id
    if (state) answers.noteLearned(id, state.learned)
  })
  const Offer = offerOf(kit, answers)

  const Opener: Component = ({ wide }) => {
    const { memory } = useWords()
    return button('opener', { 'aria-label': memory, onClick: () => panel.openFor(sessionInView) }, icon, wide && memory)
  }

  const Mark: Component = ({ sessionId, messageId: answer }) => {
    const words = useWords()
    const [{ lines, learned }, setCounts] = useState(answers.countsOf(answer))
    useEffect(() => {
      const show = (): void => setCounts(answers.countsOf(answer))
      show()
      return answers.watch(sessionId, answer, show)
    }, [sessionId, answer])
    const label = words.mark(lines, learned)
    const onClick = (): void => receipt.open('receipt', { answer })
    const counts = [lines > 0 && lines, learned > 0 && `+${learned}`].filter(Boolean).join(' ')
    return counts ? button('mark', { 'aria-label': label, title: label, onClick }, icon, counts) : null
  }

  /** Says once that reading has begun, and stays until it is answered. */
  const Notice = (): unknown => {
    const { notice, memory } = useWords()
    const [model, setModel] = useState<ModelName | null>(null)
    useEffect(() => {
      async function look(): Promise<void> {
        const { model: first, isDismissed } = await get(api.facts.notice)
        setModel(first)
        if (isDismissed) clearInterval(timer)
      }
      const timer = setInterval(() => document.hidden || void look().catch(() => {}), NOTICE_POLL_MS)
      return () => clearInterval(timer)
    }, [])
    const dismiss = (): void =>
      void post(api.facts.notice.dismiss, {}).then(
        () => setModel(null),
        () => {},
      )
    function openSettings(): void {
      dismiss()
      panel.open('settings')
    }
    return (
      model &&
      h(
        'aside',
        { className: 'memory-band-notice', 'aria-label': memory, 'aria-live': 'polite' },
        h('p', null, notice.text(model.model)),
        button('answer', { onClick: openSettings }, notice.settings),
        button('answer', { onClick: dismiss }, notice.dismiss),
      )
    )
  }

  return {
    'sidebar.footer.action': Opener,
    'conversation.chat.assistant-actions': (props) => [
      h(Mark, { ...props, key: 'mark' }),
      h(Offer, { ...props, key: 'offer' }),
    ],
    // In the composer, so that a session can go off the record before its first message.
    'conversation.input.left': (props) => [h(Switch, { ...props, key: 'switch' }), h(Notice, { key: 'notice' })],
  }
}
