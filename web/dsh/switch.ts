// The switch that takes a session off the record. It never shows a wish as if it had been granted.
import type { SessionState } from '../../src/api/results.ts'
import { sentences } from '../../src/wording/format.ts'
import { PROJECT_PHRASES } from '../../src/wording/workspaces.ts'
import { api, get, post } from '../api.ts'
import { onPress } from '../press.ts'
import type { Component, Kit } from './kit.ts'
import type { PanelWindow } from './window.ts'
import { WORDS } from './words.ts'

/** `/memory off` and the panel can switch a session too. */
const POLL_MS = 2000

type State = SessionState & { isBlank: boolean }

const stateOf = (id: string): Promise<State | undefined> => get(api.sessions.recording, { id }).catch(() => undefined)

export function switchOf(
  { createElement: h, useState, useEffect, button, icon, useLanguage }: Kit,
  panel: PanelWindow,
  /** Is told each state that is shown. */
  onState: (id: string, state?: SessionState) => void,
): Component {
  /** Sessions that the user could not take off the record. */
  const refused = new Set<string>()
  let lastShown: string | undefined

  async function switchTo(id: string, on: boolean): Promise<State | undefined> {
    refused.delete(id)
    return post(api.sessions.record, { id, on }).catch(() => {
      if (!on) refused.add(id)
      return stateOf(id)
    })
  }

  /** To pick another workspace on the New Session screen makes another session, which the user takes for the same. */
  async function stateOnArrival(id: string): Promise<State | undefined> {
    const left = lastShown
    lastShown = id
    const [state, former] = await Promise.all([stateOf(id), left && left !== id ? stateOf(left) : undefined])
    const wasWantedOff = former?.isBlank && (former.recording === 'session' || refused.has(left!))
    return wasWantedOff && state?.isBlank && state.recording === 'on' ? switchTo(id, false) : state
  }

  return ({ sessionId: id }) => {
    const language = useLanguage()
    const words = WORDS[language]
    const [known, setKnown] = useState<{ id: string; state?: State } | undefined>(undefined)
    const [isSwitching, setSwitching] = useState(false)
    useEffect(() => {
      // A look that was begun before a switch would show the state before it.
      let isWanted = !isSwitching
      const look = (ask: typeof stateOf): void =>
        void (isWanted && ask(id).then((state) => isWanted && setKnown({ id, state })))
      const timer = setInterval(() => document.hidden || look(stateOf), POLL_MS)
      look(stateOnArrival)
      return () => {
        isWanted = false
        clearInterval(timer)
      }
    }, [id, isSwitching])
    async function flip(on: boolean): Promise<void> {
      setSwitching(true)
      setKnown({ id, state: await switchTo(id, on) })
      setSwitching(false)
    }
    useEffect(() => {
      onState(id, known?.id === id ? known.state : undefined)
      return () => {}
    }, [id, known])
    if (known?.id !== id) return null
    const { recording = 'failed', pausedWith } = known.state ?? {}
    const shown = refused.has(id) && (recording === 'on' || recording === 'failed') ? 'refused' : recording
    const behaviour =
      shown === 'on' || shown === 'session' || shown === 'refused'
        ? {
            role: 'switch',
            'aria-checked': shown !== 'session',
            'aria-busy': isSwitching,
            onClick: onPress(() => isSwitching || flip(shown === 'session')),
          }
        : { onClick: () => panel.open(({ workspace: 'data', config: 'settings', failed: 'project' } as const)[shown]) }
    const title = sentences(pausedWith && PROJECT_PHRASES[language].pausedWith(pausedWith), words.purposes[shown])
    return button(
      'switch',
      { ...behaviour, title, 'data-state': shown },
      icon,
      h('span', { 'aria-live': 'polite' }, isSwitching ? words.switching : words.states[shown]),
    )
  }
}
