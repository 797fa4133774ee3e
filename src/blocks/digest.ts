// Digests are extracted when they are read, so none can outlive what it quotes.
import type { z } from 'zod'
import { recordingOf } from '../archive/sessions.ts'
import { factsIn, isGiven } from '../brief/in-force.ts'
import { rejectedWords } from '../brief/rejected.ts'
import type { Config } from '../model/config.ts'
import { isReplaced } from '../model/entry.ts'
import { blockViewer, marksOnLine, type Viewer, viewerOf, visibleTitle, visibleTo } from '../policy/visibility.ts'
import { laterQuote } from '../retrieval/later.ts'
import type { Quote } from '../retrieval/results.ts'
import type { Background } from '../runtime/background.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey } from '../store/entries.ts'
import { compactedEntries, latestSessions, listCompactions } from '../store/sessions.ts'
import { type Extent, outlineOf } from '../store/totals.ts'
import { labelsOf, type ReadAccess } from '../workspaces/labels.ts'
import { pathOf } from '../workspaces/places.ts'
import { gistLine } from './accounts.ts'
import { byImportance, endingOf, isImportant } from './importance.ts'
import type * as inputs from './inputs.ts'
import { type Line, oldestFirst, openingLine } from './lines.ts'
import type { Digest, SessionView } from './results.ts'

const REQUESTS = 4
const OUTCOME_TOKENS = 60

function markOn({ entry, excerpt }: Line): Quote['mark'] {
  const marks = marksOnLine(entry, excerpt)
  if (marks.has('neverInject')) return 'neverInject'
  return marks.size > 0 || isReplaced(entry) ? 'retracted' : undefined
}

/** Null for an empty range. For the model its lines carry no labels, so it quotes only what a block could. */
export function digestOf(db: Db, extent: Extent, viewer: Viewer = blockViewer()): Digest | null {
  const { messages, first, last, tools, speech } = outlineOf(db, extent)
  if (messages === 0) return null
  const quoteOf = (line: Line): Quote => ({
    ref: line.entry.ref,
    text: line.excerpt,
    mark: viewer.audience === 'user' ? markOn(line) : undefined,
    ...laterQuote(db, viewer, line),
  })
  const said = visibleTo(db, viewer, entriesByKey(db, speech.toReversed()))
  const user = said.filter(({ source }) => source === 'user').reverse()
  const ending = endingOf(said)
  const outcome = ending && gistLine(ending, OUTCOME_TOKENS)
  const isRejected = rejectedWords(db)
  const mayQuote = (line: Line): boolean => viewer.audience === 'user' || !isRejected(line)
  const weightiest = byImportance(user)
    .values()
    .filter(isImportant)
    .map((entry) => openingLine(entry))
  return {
    period: { from: first, to: last + 1 },
    messages,
    asked: [...weightiest.filter(mayQuote).take(REQUESTS)].sort(oldestFirst).map(quoteOf),
    outcome: outcome && mayQuote(outcome) ? quoteOf(outcome) : null,
    tools,
  }
}

export async function sessionViews(
  access: ReadAccess & { config: Config; background: Background },
  { workspace, limit, offset, forModel }: z.output<typeof inputs.sessionsOptions>,
): Promise<SessionView[]> {
  const { db, background } = access
  const labels = labelsOf(access)
  const viewer: Viewer = forModel ? blockViewer() : viewerOf(false)
  const views: SessionView[] = []
  for (const session of latestSessions(db, pathOf(db, workspace), limit, offset)) {
    const { id } = session
    const path = session.workspace && pathOf(db, session.workspace)
    const digest = digestOf(db, { session: id }, viewer)
    const compactions = listCompactions(db, id)
      .map((compaction) => compactedEntries(db, compaction.id).map(({ key }) => key))
      .flatMap((keys) => digestOf(db, keys, viewer) ?? [])
    const title = visibleTitle(db, viewer, session)
    const facts = factsIn(db, path ?? undefined)
    const last = path ? facts.handoverOf(id) : undefined
    const handover = last && (!forModel || isGiven({ config: access.config, facts }, last)) ? last.fields : undefined
    if (digest)
      views.push({
        id,
        title,
        workspace: path,
        workspaceLabel: labels.get(path ?? '') ?? null,
        recording: recordingOf(db, access.config, { id }),
        handover: handover ? { done: handover.statement, open: handover.open ?? '' } : null,
        digest,
        compactions,
      })
    await background.yield()
  }
  return views
}
