// A project's page as text.
import type { Language } from '../../src/errors/message.ts'
import type { Decision, ProjectLine, ProjectPage, Sharing } from '../../src/api/results.ts'
import { listOfBans } from '../../src/model/entry.ts'
import { formatDay } from '../../src/wording/format.ts'
import { quoteInline } from '../../src/text/defuse.ts'
import { tagsOfLine } from '../../src/wording/flags.ts'
import { diffLines, PAGE_PHRASES, sectionsOf } from '../../src/wording/page.ts'
import { PHRASES } from '../../src/wording/phrases.ts'

/** A printed line cannot be opened, so unlike the panel's tags its labels spell out a guard and when it is given. */
function lineOf(line: ProjectLine, language: Language): string {
  const { id, text, time, given, open, said, guard } = line
  const phrases = PAGE_PHRASES[language]
  const { note: authors, slot } = PHRASES[language]
  const labels = [
    formatDay(time),
    ...tagsOfLine(line, language, { authors, pinned: slot.pinned, everywhere: phrases.everywhere }),
    phrases.given[given],
    guard && quoteInline(`${phrases.guard[guard.state]}: ${listOfBans(guard).join(', ')}`),
  ]
  const words = [text || said[0]?.text, open && `${phrases.open} ${open}`].filter(Boolean).join(' ')
  return `[${id}] ${quoteInline(words)} (${labels.filter(Boolean).join('; ')})`
}

const decisionLines = ({ id, kind, lines, text, path }: Decision, language: Language): string[] => [
  `[${id}] ${PAGE_PHRASES[language].asks[kind]}`,
  ...lines.map((line) => `    ${lineOf(line, language)}`),
  ...((text ?? path) ? [`    → ${quoteInline([text, path].filter(Boolean).join(' · '))}`] : []),
]

export function pageReport({ label, decisions, lines, handovers, wrong }: ProjectPage, language: Language): string {
  const { sections, empty } = PAGE_PHRASES[language]
  const section = (name: keyof typeof sections, texts: string[]): string[] =>
    texts.length > 0 ? ['', `## ${sections[name]}`, ...texts] : []
  const listed = (some: ProjectLine[]): string[] => some.map((line) => lineOf(line, language))
  const body = [
    ...section(
      'decisions',
      decisions.flatMap((decision) => decisionLines(decision, language)),
    ),
    ...sectionsOf(lines).flatMap(([name, own]) => section(name, listed(own))),
    ...section('handover', listed(handovers)),
    ...section('wrong', listed(wrong)),
  ]
  return [`# ${quoteInline(label)}`, ...(body.length > 0 ? body : [empty])].join('\n')
}

export const diffReport = (sharing: Sharing): string =>
  [sharing.path, ...diffLines(sharing).map(({ text }) => text)].join('\n')
