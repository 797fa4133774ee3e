// `/memory brief` and the command line's `brief`.
import type { Memory } from '../src/api/operations.ts'
import { MemoryError } from '../src/errors/error.ts'
import type { Language } from '../src/errors/message.ts'
import type { SessionInput } from '../src/api/inputs.ts'
import { PAGE_PHRASES } from '../src/wording/page.ts'
import { diffReport, pageReport } from './reports/project.ts'

const REPLIES = {
  en: {
    dropped: 'New sessions will not be given it.',
    undone: 'Undone.',
  },
  zh: {
    dropped: '新会话不会再带上它。',
    undone: '已撤销。',
  },
}

const usageOf = (command: string): string =>
  `${command} keep ID [--all] | drop ID | undo ID | guard ID | unguard ID | accept ID [LINE] | decline ID | share ID… [--yes]`

export interface BriefRequest {
  /** As the user types it, for the line of help. */
  command: string
  project: { workspace?: string; session?: SessionInput }
  language: Language
  /** An action and its ids; none to print the page. */
  words: string[]
  all?: boolean
  yes?: boolean
}

export interface BriefOutcome {
  text: string
  json?: object
  /** It only showed what it would do. */
  isUnconfirmed?: boolean
}

async function shareLines(
  memory: Memory,
  { project, language, yes }: BriefRequest,
  ids: string[],
): Promise<BriefOutcome> {
  const phrases = PAGE_PHRASES[language]
  const sharing = await (yes ? memory.share({ ...project, ids }) : memory.previewSharing({ ...project, ids }))
  if (sharing.added.length === 0) return { json: sharing, text: phrases.alreadyShared(sharing.path) }
  const outcome = yes ? phrases.shared(sharing.path) : phrases.confirmSharing
  return { json: sharing, text: `${diffReport(sharing)}\n${outcome}`, isUnconfirmed: !yes }
}

export async function runBrief(memory: Memory, request: BriefRequest): Promise<BriefOutcome> {
  const { command, project, language, all } = request
  const phrases = PAGE_PHRASES[language]
  const [action, ...ids] = request.words
  const [id, keep] = ids
  if (action === undefined) {
    const page = await memory.project(project)
    return { json: page, text: `${pageReport(page, language)}\n\n${usageOf(command)}` }
  }
  switch (id === undefined ? '' : action) {
    case 'keep':
      for (const line of ids) await memory.keep({ id: line, everywhere: all })
      return { text: phrases.kept }
    case 'drop': {
      const outcomes = await Promise.all(ids.map((line) => memory.markWrong(line, project)))
      return { text: outcomes.some(({ isWritten }) => isWritten) ? phrases.stillWritten : REPLIES[language].dropped }
    }
    case 'undo':
      for (const line of ids) await memory.undoVerdict(line)
      return { text: REPLIES[language].undone }
    case 'guard':
    case 'unguard':
      for (const line of ids) await memory.switchGuard({ id: line, on: action === 'guard' })
      return { text: phrases.decided }
    case 'accept':
    case 'decline':
      await memory.decide({ ...project, id: id!, accept: action === 'accept', keep })
      return { text: phrases.decided }
    case 'share':
      return shareLines(memory, request, ids)
    default:
      throw new MemoryError('invalid', usageOf(command))
  }
}
