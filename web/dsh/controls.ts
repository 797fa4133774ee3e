// What the plugin adds to DSH's page, as components of DSH's own React.
import type { ModelName, Recording } from '../../lib/memory.ts'
import { api, get, post, queryString } from '../api.ts'
import type { Answers } from './answers.ts'
import { languageOf, watchAppearance } from './appearance.ts'
import type { PanelWindow } from './window.ts'
import { WORDS, type Words } from './words.ts'

/** `/memory off` and the panel can switch a session too. */
const POLL_MS = 2000
const NOTICE_POLL_MS = 3000

export interface React {
  createElement: (type: unknown, props: object | null, ...children: unknown[]) => unknown
  useState: <Value>(initial: Value) => [Value, (next: Value) => void]
  useEffect: (effect: () => () => void, dependencies: unknown[]) => void
}

type Component = (props: { wide?: boolean; sessionId: string; messageId: string }) => unknown

/** By the slot that each goes in. */
export function controlsOf(
  { createElement: h, useState, useEffect }: React,
  { panel, receipt }: Record<'panel' | 'receipt', PanelWindow>,
  answers: Answers,
): Record<string, Component> {
  const icon = h(
    'svg',
    { viewBox: '0 0 16 16', width: 16, height: 16, 'aria-hidden': true },
    h('path', {
      d: 'M4 2h8v12l-4-3-4 3z',
      fill: 'none',
      stroke: 'currentColor',
      strokeWidth: 1.3,
      strokeLinejoin: 'round',
    }),
  )
  const button = (name: string, props: object, ...children: unknown[]): unknown =>
    h('button', { type: 'button', className: `memory-band-control memory-band-${name}`, ...props }, ...children)

  function useWords(): Words {
    const [language, setLanguage] = useState(languageOf(document))
    useEffect(() => watchAppearance(document, () => setLanguage(languageOf(document))), [])
    return WORDS[language]
  }

  const Opener: Component = ({ wide }) => {
    const { memory } = useWords()
    return button('opener', { 'aria-label': memory, onClick: () => panel.open() }, icon, wide && memory)
  }

  const Mark: Component = ({ sessionId, messageId: answer }) => {
    const words = useWords()
    const [lines, setLines] = useState(0)
    useEffect(() => {
      const show = (): void => setLines(answers.linesOf(answer))
      show()
      return answers.watch(sessionId, answer, show)
    }, [sessionId, answer])
    const label = words.lines(lines)
    const onClick = (): void => receipt.open(`receipt?${queryString({ answer })}`)
    return lines > 0 ? button('mark', { 'aria-label': label, title: label, onClick }, icon, lines) : null
  }

  const Switch: Component = ({ sessionId: id }) => {
    const words = useWords()
    const [known, setKnown] = useState<{ id: string; state: Recording | 'failed' } | undefined>(undefined)
    const [isSwitching, setSwitching] = useState(false)
    const stateIn = (reply: Promise<{ recording: Recording }>): Promise<Recording | 'failed'> =>
      reply.then(
        ({ recording }) => recording,
        () => 'failed',
      )
    useEffect(() => {
      // A look that was begun before a switch would show the state before it.
      let isWanted = !isSwitching
      const look = (): void =>
        void (
          isWanted && stateIn(get(api.sessions.recording, { id })).then((state) => isWanted && setKnown({ id, state }))
        )
      const timer = setInterval(() => document.hidden || look(), POLL_MS)
      look()
      return () => {
        isWanted = false
        clearInterval(timer)
      }
    }, [id, isSwitching])
    async function flip(on: boolean): Promise<void> {
      setSwitching(true)
      setKnown({ id, state: await stateIn(post(api.sessions.record, { id, on })) })
      setSwitching(false)
    }
    if (known?.id !== id) return null
    const { state } = known
    const behaviour =
      state === 'on' || state === 'session'
        ? {
            role: 'switch',
            'aria-checked': state === 'on',
            'aria-busy': isSwitching,
            onClick: () => isSwitching || flip(state !== 'on'),
          }
        : { onClick: () => panel.open({ workspace: 'data', config: 'settings', failed: 'overview' }[state]) }
    return button(
      'switch',
      { ...behaviour, title: words.purposes[state] },
      icon,
      h('span', null, isSwitching ? words.switching : words.states[state]),
    )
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
    'conversation.chat.assistant-actions': Mark,
    // In the composer, so that a session can go off the record before its first message.
    'conversation.input.left': (props) => [h(Switch, { ...props, key: 'switch' }), h(Notice, { key: 'notice' })],
  }
}
