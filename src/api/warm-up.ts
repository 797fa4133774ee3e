// A process's first questions are slow, because their code is still being compiled. So some are asked while it is idle.
import { resolveSession } from '../archive/sessions.ts'
import { newContext } from '../blocks/context.ts'
import { previewRecall } from '../blocks/recall.ts'
import { openingOf } from '../blocks/turn.ts'
import type { Source } from '../model/entry.ts'
import { clock } from '../model/inputs.ts'
import { Db } from '../store/db.ts'
import { latestEntries } from '../store/entries.ts'
import { latestSessions } from '../store/sessions.ts'
import { totalEntries } from '../store/totals.ts'
import type { Core } from './core.ts'

/** In a smaller store, no question runs long enough for it to matter. */
const LEAST_ENTRIES = 2000
const ASKED = { questions: 24, questionChars: 200, pastes: 3, pasteChars: 5000 }
/** They reach what the store's own messages may not: both languages, and dates. */
const FIXED_QUESTIONS = ['How many tests did we add last week?', '上个月5号我们是怎么修复那个错误的？']

/** The latest requests as questions, and the latest replies together as pastes. */
function questionsIn(db: Db): string[] {
  const textsOf = (source: Source): string[] => latestEntries(db, { source }, ASKED.questions).map(({ text }) => text)
  const replies = textsOf('assistant')
  return [
    ...textsOf('user').map((text) => `${text.slice(0, ASKED.questionChars)}?`),
    ...Array.from({ length: ASKED.pastes }, (_, at) =>
      replies
        .slice(at * ASKED.pastes)
        .join('\n')
        .slice(0, ASKED.pasteChars),
    ),
  ]
}

export const isWorthWarming = (db: Db): boolean => totalEntries(db) >= LEAST_ENTRIES

/** Asks in the latest workspace. It stores nothing, and sends nothing to an embedding model. */
export async function warmUp(core: Core): Promise<void> {
  const { db, config, background } = core
  const isLarge = core.isCold && isWorthWarming(db)
  if (isLarge) core.isCold = false
  const session = { id: latestSessions(db, undefined, 1)[0]?.id ?? 'warm-up' }
  for (const question of isLarge ? [...FIXED_QUESTIONS, ...questionsIn(db)] : FIXED_QUESTIONS) {
    const context = newContext({ db, config }, clock.parse({}), question, resolveSession(db, session).place)
    if (FIXED_QUESTIONS.includes(question)) openingOf(context)
    await previewRecall(context, question)
    await background.yield()
  }
}
