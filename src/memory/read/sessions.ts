// Digests are extracted when they are read, so none can outlive what it quotes.
import * as inputs from '../../inputs.ts'
import type { Statement } from '../../model.ts'
import { mostImportant } from '../../retrieve/importance.ts'
import { type Line, oldestFirst } from '../../retrieve/pack.ts'
import { isInjectable } from '../../retrieve/select.ts'
import { compactedEntries, latestSessions, listCompactions } from '../../store/sessions.ts'
import { type Extent, outlineOf } from '../../store/totals.ts'
import type { Digest, SessionView } from '../../views.ts'
import type { Core } from '../core.ts'
import { labelsOf } from '../preferences.ts'
import { pathOf } from '../workspace.ts'
import { statementsOf } from './present.ts'

const REQUESTS = 4

const quoteOf = ({ entry, excerpt }: Line): Digest['asked'][number] => ({ ref: entry.ref, text: excerpt })

function digestOf(core: Core, extent: Extent): Digest | null {
  const { messages, first, last, tools, speech } = outlineOf(core.db, extent)
  if (messages === 0) return null
  const entries = statementsOf(core, speech).filter((entry) => isInjectable(entry, Date.now()))
  const linesOf = (some: Statement[]): IteratorObject<Line> =>
    mostImportant(some, entries).filter(({ excerpt }) => excerpt !== '')
  const [outcome] = entries
    .filter(({ source }) => source === 'assistant')
    .flatMap((entry) => [...linesOf([entry])])
    .reverse()
  return {
    period: { from: first, to: last + 1 },
    messages,
    asked: [...linesOf(entries.filter(({ source }) => source === 'user')).take(REQUESTS)]
      .sort(oldestFirst)
      .map(quoteOf),
    outcome: outcome ? quoteOf(outcome) : null,
    tools,
  }
}

export function digest(core: Core, range: unknown): Digest | null {
  const filter = inputs.parse(inputs.filter, range)
  return digestOf(core, { ...filter, workspace: pathOf(core.db, filter.workspace) })
}

export async function sessions(core: Core, options: unknown = {}): Promise<SessionView[]> {
  const { workspace, limit } = inputs.parse(inputs.sessionsOptions, options)
  const labels = labelsOf(core)
  const views: SessionView[] = []
  for (const { id, title, workspace: path } of latestSessions(core.db, pathOf(core.db, workspace), limit)) {
    const whole = digestOf(core, { session: id })
    const compactions = listCompactions(core.db, id).flatMap(
      (compaction) =>
        digestOf(
          core,
          compactedEntries(core.db, compaction.id).map(({ key }) => key),
        ) ?? [],
    )
    if (whole)
      views.push({
        id,
        title,
        workspace: path,
        workspaceLabel: labels.get(path ?? '') ?? null,
        digest: whole,
        compactions,
      })
    await core.background.breathe()
  }
  return views
}
