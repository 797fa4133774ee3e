// What the agent believes about a project, as one page.
import type { z } from 'zod'
import { isMarkedWrong } from '../acts/flags.ts'
import { resolveSession, sessionsShownIn } from '../archive/sessions.ts'
import { type BlockAccess, quotable } from '../blocks/context.ts'
import { verdictOn } from '../brief/in-force.ts'
import { leadingFacts } from '../brief/leading.ts'
import { notesOf } from '../brief/notes.ts'
import { NO_DIRECTORY, type Statement } from '../model/entry.ts'
import { type Fact, isStatement } from '../model/fact.ts'
import type { SessionFields } from '../model/inputs.ts'
import { viewerOf, visibleTo } from '../policy/visibility.ts'
import { WEIGHTS } from '../search/weights.ts'
import type { Db } from '../store/db.ts'
import { entryWithId } from '../store/entries.ts'
import { learnedByAnswer } from '../store/facts.ts'
import { lastTimes, listPaths } from '../store/folders.ts'
import { labelOf } from '../workspaces/labels.ts'
import { namedPlace, type Place } from '../workspaces/places.ts'
import { decisionsFor } from './decisions.ts'
import type * as inputs from './inputs.ts'
import { notesByLine, ProjectLines } from './lines.ts'
import type { ProjectLine, ProjectPage } from './results.ts'

const MOST_WRONG = 50

/** That of the session or the path; or else the one that was last worked in. */
export function placeOfProject(db: Db, { workspace, session }: z.output<typeof inputs.project>): Place {
  if (workspace === undefined && session) return resolveSession(db, session).place
  const [latest] = [...lastTimes(db)].filter(([path]) => path).sort(([, a], [, b]) => (b ?? 0) - (a ?? 0))
  return namedPlace(db, workspace ?? latest?.[0] ?? listPaths(db)[0]?.main ?? NO_DIRECTORY)
}

/** One for each line, in the order given. */
function distinct(notes: Statement[]): Statement[] {
  const firsts = new Set(notesByLine(notes).map(([first]) => first))
  return notes.filter((note) => firsts.has(note))
}

export function projectPage(access: BlockAccess, place: Place): ProjectPage {
  const { db } = access
  const { workspace } = place
  const project = new ProjectLines(access, place)
  const { facts } = project.context
  const stored = notesOf(db, workspace)
  const notes = distinct(quotable(project.context, stored))
  const worded = new Set([...leadingFacts(db, facts, workspace), ...facts.catalogue.worded])
  const { open = [], wrong = [] } = Object.groupBy(
    facts.readAhead(worded).filter((fact) => facts.holds(fact)),
    (fact) => verdictOn(facts, fact) ?? 'open',
  )
  const linesOf = (some: Fact[]): ProjectLine[] => some.map((fact) => project.ofFact(fact))
  const withdrawn = visibleTo(db, viewerOf(true), stored).filter((note) => isMarkedWrong(db, note))
  return {
    workspace,
    label: labelOf(access, workspace, place),
    decisions: decisionsFor(project, place, notes),
    lines: [...project.ofNotes(notes), ...linesOf(open.filter(isStatement))],
    handovers: linesOf(open.filter((fact) => !isStatement(fact)).slice(0, WEIGHTS.band.lastSessions)),
    wrong: [...project.ofNotes(distinct(withdrawn).slice(0, MOST_WRONG)), ...linesOf(wrong)],
    tokens: project.opening.reduce((sum, { tokens }) => sum + tokens, 0),
  }
}

/** How many facts each turn of a session has taught, by the id of its answer. */
export function learnedIn(db: Db, session: SessionFields): Record<string, number> {
  const lineage = sessionsShownIn(db, session)
  return Object.fromEntries(learnedByAnswer(db, lineage).map(({ answer, facts }) => [answer, facts.length]))
}

/** The facts that the turn behind an answer has taught. */
export function learnedFrom(access: BlockAccess, answer: string): ProjectLine[] {
  const reply = entryWithId(access.db, answer)
  const ids = reply && learnedByAnswer(access.db, [reply.session!]).find((turn) => turn.answer === answer)?.facts
  if (!ids) return []
  const project = new ProjectLines(access, namedPlace(access.db, reply.workspace!))
  return ids.flatMap((id) => project.context.facts.catalogue.byId.get(id) ?? []).map((fact) => project.ofFact(fact))
}
