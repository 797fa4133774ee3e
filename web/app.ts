import { type FunctionComponent, h, type JSX } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import { message, say } from '../src/errors/message.ts'
import { api, get, importFile } from './api.ts'
import { useAppearance } from './appearance.ts'
import { Condition, isKnownProblem } from './components/condition.ts'
import { ForgetDialog } from './components/forget-dialog.ts'
import { MarkDialog } from './components/mark-dialog.ts'
import { Navigation } from './components/navigation.ts'
import { html } from './html.ts'
import { useLoad } from './load.ts'
import { en } from './locales/en.ts'
import { zh } from './locales/zh.ts'
import { type Marking, type Panel, PanelContext, type Selection, type Upload } from './panel.ts'
import { linkTo, type Params, type View } from './address.ts'
import { useRoute } from './route.ts'
import { useTask } from './task.ts'
import { Data } from './views/data/data.ts'
import { Memories } from './views/memories/memories.ts'
import { Project } from './views/project/project.ts'
import { Sessions } from './views/sessions.ts'
import { Settings } from './views/settings/settings.ts'
import { Try } from './views/try.ts'
import { AnswerReceipt, Turns } from './views/turns.ts'

const POLL_MS = 2000
const NOTICE_MS = 10_000

const PAGES: Record<View, FunctionComponent<{ params: Params }>> = {
  project: Project,
  sessions: Sessions,
  memories: Memories,
  turns: Turns,
  try: Try,
  data: Data,
  settings: Settings,
  receipt: AnswerReceipt,
}

/** DSH keeps the frame loaded once its window is closed. */
const isInView = (): boolean => !document.hidden && frameElement?.checkVisibility() !== false

export function App(): JSX.Element {
  const { view, params } = useRoute()
  const appearance = useAppearance()
  const { language } = appearance
  const words = { en, zh }[language]
  const [polls, setPolls] = useState(0)
  const [notice, setNotice] = useState<{ text: string; failed: boolean }>()
  const [forgetting, setForgetting] = useState<Selection>()
  const [marking, setMarking] = useState<Marking>()
  const [forgettings, setForgettings] = useState(0)
  const { data: health, error } = useLoad('', () => get(api.health), String(polls))
  // The receipt that this window was opened on, which its links lead away from.
  const opened = useRef<string>(undefined)
  if (view === 'receipt') opened.current = params.answer
  const receipt = opened.current
  const poll = (): void => setPolls((count) => count + 1)

  useEffect(() => {
    const timer = setInterval(() => isInView() && poll(), POLL_MS)
    return () => clearInterval(timer)
  }, [])
  useEffect(() => {
    const timer = setTimeout(() => setNotice(undefined), NOTICE_MS * (notice?.failed ? 3 : 1))
    return () => clearTimeout(timer)
  }, [notice])
  useEffect(() => {
    document.title = `${words.views[view]} · ${words.name}`
    frameElement?.setAttribute('data-view', view)
    scrollTo(0, 0)
  }, [language, view])

  const report: Panel['report'] = ({ result, failure }) => {
    if (failure)
      setNotice({ text: isKnownProblem(failure, health) ? words.notDone : say(failure, language), failed: true })
    else if (result !== null) setNotice({ text: typeof result === 'string' ? result : words.saved, failed: false })
    poll()
  }
  const panel: Panel = {
    words,
    language,
    health,
    report,
    revision: health?.revision ?? '',
    review: setMarking,
    forget: setForgetting,
    forgettings,
    importing: useTask(
      ({ file, isOwn }: Upload) => importFile(file, isOwn),
      ({ failure }) =>
        report(
          failure ? { failure: message('text', { text: words.data.notImported }) } : { result: words.data.imported },
        ),
    ),
  }

  return h(
    PanelContext.Provider,
    { value: panel },
    view !== 'receipt' && h(Navigation, { view, isOffline: error !== undefined, ...appearance }),
    html`
      <main>
        ${view !== 'receipt' && receipt && html`<a href=${linkTo('receipt', { answer: receipt })}>${words.receipt.back}</a>`}
        <header class="page">
          <h1>${words.views[view]}</h1>
          <p>${words.purposes[view]}</p>
        </header>
        ${h(Condition, { lost: error?.reason, showsAll: view === 'project' })} ${h(PAGES[view], { params })}
      </main>
      <div role="status">${notice && html`<p class="notice ${notice.failed ? 'failed' : ''}">${notice.text}</p>`}</div>
    `,
    marking && h(MarkDialog, { ...marking, onClose: () => setMarking(undefined) }),
    forgetting &&
      h(ForgetDialog, {
        selection: forgetting,
        onDone: () => setForgettings(forgettings + 1),
        onClose: () => setForgetting(undefined),
      }),
  )
}
