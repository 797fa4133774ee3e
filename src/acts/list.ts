// The acts that are in force, each with its list.
import type { z } from 'zod'
import { requireEntry, viewsOf } from '../archive/entry-views.ts'
import { factsWithPhrases } from '../indexing/lists.ts'
import { type Act, PAUSE_ACT, type Reach } from '../model/act.ts'
import type { Fact } from '../model/fact.ts'
import { viewerOf, visibleTo } from '../policy/visibility.ts'
import { actsInForce, findAct, listOf } from '../store/acts.ts'
import { findEntry } from '../store/entries.ts'
import { wholeOf } from '../text/spans.ts'
import type { ReadAccess } from '../workspaces/labels.ts'
import type * as inputs from './inputs.ts'
import type { ActView } from './results.ts'
import { factsWithheldBy, type Listed, repeatViews, statementsOf } from './sentences.ts'

const byEntry = (list: Reach[]): Listed =>
  new Map(
    Array.from(
      Map.groupBy(list, ({ entry }) => entry),
      ([key, spans]) => [key, { reason: 'repeats', spans }],
    ),
  )

function actView(
  access: ReadAccess,
  act: Act,
  list: Reach[],
  isWanted: (key: number) => boolean,
  withheld: Fact[],
): ActView {
  const { db } = access
  const { id, mark, phrase, time } = act
  const viewer = viewerOf(false)
  const original = act.whole ? findEntry(db, act.ref!) : undefined
  const marked = byEntry(list.filter((reach) => reach.original))
  if (original) marked.set(original.key, { reason: 'repeats', spans: [{ ...wholeOf(original), ticked: true }] })
  const repeats = [...byEntry(list.filter((reach) => !reach.original))]
  const note = act.note ? findEntry(db, act.note) : undefined
  return {
    id,
    mark,
    phrase,
    time,
    correction: note ? viewsOf(access, viewer, visibleTo(db, viewer, [note]))[0]! : null,
    isOfPause: id.startsWith(PAUSE_ACT),
    marked: repeatViews(access, marked, factsWithheldBy(mark)),
    facts: statementsOf(factsWithPhrases(db, [phrase], withheld)),
    related: repeatViews(access, new Map(repeats.filter(([key]) => isWanted(key))), factsWithheldBy(mark)),
    listed: repeats.length,
  }
}

/** The acts in force, newest first. A phrase's sentences are found only in the entry `ref`. */
export function listActs(
  access: ReadAccess,
  { id: wanted, ref, limit, offset }: z.output<typeof inputs.actsOptions>,
): ActView[] {
  const { db } = access
  const entry = ref === undefined ? undefined : requireEntry(db, viewerOf(false), ref)
  const inForce = (): string[] => [
    ...actsInForce(db, offset + limit, entry?.ref).map(({ id }) => id),
    ...(entry?.reached.map(({ act }) => act) ?? []),
  ]
  const ids = wanted === undefined ? [...new Set(inForce())].slice(offset, offset + limit) : [wanted]
  const acts = ids.flatMap((id) => findAct(db, id) ?? [])
  const withheld = factsWithPhrases(
    db,
    acts.map(({ phrase }) => phrase),
  )
  return acts.map((act) => {
    const list = act.phrase && entry ? entry.reached.filter((reach) => reach.act === act.id) : listOf(db, act.id)
    return actView(access, act, list, (key) => wanted !== undefined || key === entry?.key, withheld)
  })
}
