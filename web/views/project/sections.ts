// The page itself: what waits and what is new, and then a section for each kind of line.
import { type ComponentChildren, h, type JSX } from 'preact'
import { useRef, useState } from 'preact/hooks'
import type { ProjectLine, ProjectPage } from '../../../src/api/results.ts'
import { PAGE_PHRASES, sectionsOf } from '../../../src/wording/page.ts'
import { empty } from '../../components/frames.ts'
import { lineList } from '../../components/project-line.ts'
import { html } from '../../html.ts'
import { usePanel } from '../../panel.ts'
import { Question, type Which } from './decisions.ts'

/** So many lines of a section are shown at first. Of notes and rules, all that a session opens with are. */
const GLANCE = 6

type BoxOf = Parameters<typeof lineList>[1]

const section = (title: string, body: ComponentChildren, style = ''): JSX.Element =>
  html`<section class=${style} aria-label=${title} key=${title}>
    <h2>${title}</h2>
    ${body}
  </section>`

/** Those that a session opens with, and then, once asked for, the rest of those and the ones that had no room. */
function Lines({
  lines,
  glance,
  showsAll,
  boxOf,
}: {
  lines: ProjectLine[]
  glance: number
  showsAll: boolean
  boxOf: BoxOf
}): JSX.Element {
  const { project } = usePanel().words
  const [isOpen, setOpen] = useState(false)
  const { given = [], others = [] } = Object.groupBy(lines, (line) => (line.given === 'recall' ? 'others' : 'given'))
  const isWhole = showsAll || isOpen || lines.length <= GLANCE + 1
  const shown = isWhole ? given : given.slice(0, glance)
  return html`
    ${lineList(shown, boxOf)}
    ${isWhole && others.length > 0 && [html`<h3>${project.whenRelevant}</h3>`, lineList(others, boxOf)]}
    ${
      (isOpen || !isWhole) &&
      html`<button class="quiet more" aria-expanded=${isOpen} onClick=${() => setOpen(!isOpen)}>
        ${isOpen ? project.fewer : project.more(given.length - shown.length, others.length)}
      </button>`
    }
  `
}

function matching(lines: ProjectLine[], query: string): ProjectLine[] {
  const words = query.toLowerCase().split(/\s+/)
  return lines.filter(({ text, open, title, said }) => {
    const searched = [text, open, title, ...said.map((quote) => quote.text)].join(' ').toLowerCase()
    return words.every((word) => searched.includes(word))
  })
}

/** A line that is marked wrong during this visit stays where it was, so that its Undo is at hand and nothing moves. */
function useSteadyLines({ lines, wrong }: ProjectPage): Pick<ProjectPage, 'lines' | 'wrong'> {
  const before = useRef<ProjectLine[]>([])
  const steady = [...lines]
  for (const [at, { id, given, isNew }] of before.current.entries()) {
    const struck = wrong.find((line) => line.id === id)
    if (struck)
      steady.splice(at, 0, { ...struck, isNew, given: struck.given === 'instructions' ? struck.given : given })
  }
  before.current = steady
  return { lines: steady, wrong: wrong.filter(({ id }) => !steady.some((line) => line.id === id)) }
}

interface Props {
  page: ProjectPage
  which: Which
  query: string
  boxOf: BoxOf
}

export function Sections({ page, which, query, boxOf }: Props): JSX.Element {
  const { words, language, health } = usePanel()
  const { sections, empty: nothing } = PAGE_PHRASES[language]
  const steady = useSteadyLines(page)
  const [lines = [], handovers = [], wrong = []] = [steady.lines, page.handovers, steady.wrong].map((some) =>
    matching(some, query),
  )
  const listed = (name: keyof typeof sections, some: ProjectLine[]): JSX.Element | false =>
    some.length > 0 &&
    section(
      sections[name],
      h(Lines, {
        lines: some,
        glance: ['note', 'rule'].includes(name) ? Infinity : GLANCE,
        showsAll: query !== '',
        boxOf,
      }),
      name,
    )
  const questions = page.decisions.map((decision) => h(Question, { key: decision.id, decision, which }))
  const isEmpty = lines.length + handovers.length + wrong.length === 0
  return html`
    ${
      !query &&
      questions.length > 0 &&
      section(
        sections.decisions,
        html`<ul class="beliefs">
          ${questions}
        </ul>`,
        'decisions',
      )
    }
    ${sectionsOf(lines, !query).map((one) => listed(...one))}
    ${handovers.length > 0 && section(sections.handover, lineList(handovers))}
    ${wrong.length > 0 && section(sections.wrong, lineList(wrong))}
    ${isEmpty && empty(query ? words.project.noMatch : health?.records ? nothing : words.firstUse(health?.autoCapture))}
  `
}
