import type { z } from 'zod'
import { correctionOf } from '../acts/correct.ts'
import { viewsOf } from '../archive/entry-views.ts'
import { registerSession, resolveSession, savePlace, sessionsShownIn } from '../archive/sessions.ts'
import { spanOfFact } from '../brief/dismissals.ts'
import { factsIn, mayKeep, verdictOn } from '../brief/in-force.ts'
import type { GuardState } from '../guards/results.ts'
import { GuardSwitches } from '../guards/state.ts'
import { type Block, silenceOf } from '../model/block.ts'
import type { Entry, Span } from '../model/entry.ts'
import type { Fact } from '../model/fact.ts'
import type { SessionFields } from '../model/inputs.ts'
import { Admission, type WriteAccess } from '../policy/admission.ts'
import { marksOn, viewerOf, visibleByKey } from '../policy/visibility.ts'
import { correctionsBy } from '../store/acts.ts'
import type { Db } from '../store/db.ts'
import { keyOfId } from '../store/entries.ts'
import { findFact } from '../store/facts.ts'
import { savePath } from '../store/folders.ts'
import { insertReceipt, latestReceipts, type LineRow, linesByAnswer, linesOfReceipt } from '../store/receipts.ts'
import { findSession } from '../store/sessions.ts'
import { countTokens } from '../text/estimate.ts'
import { highlighted } from '../text/highlights.ts'
import { passagesShown } from '../text/spans.ts'
import { listedText } from '../text/terminal.ts'
import { quotationIn, withoutLabel } from '../wording/frame.ts'
import { labelsOf, type ReadAccess } from '../workspaces/labels.ts'
import { pathOf } from '../workspaces/places.ts'
import type * as inputs from './inputs.ts'
import type { Receipt, ReceiptBlock, ReceiptLine } from './results.ts'

/** A line whose entry has been forgotten since the turn is left out. */
export function linesOf(db: Db, { kind, text, items }: Block): LineRow[] {
  const unplaced = [...items]
  return text.split('\n').flatMap((line): LineRow[] => {
    const item = unplaced[0] && line.startsWith(`[${unplaced[0].ref}]`) ? unplaced.shift() : undefined
    const entry = item ? keyOfId(db, item.id) : null
    return line === '' || entry === undefined ? [] : [{ block: kind, text: line, entry, why: item?.why ?? null }]
  })
}

export function saveReceipt(
  access: WriteAccess,
  { session, blocks, silence, joinsTurn, ...report }: z.output<typeof inputs.turnReport>,
): Promise<void> {
  const { db } = access
  return db.writeUnsynced(() => {
    const admission = new Admission(access)
    const resolved = resolveSession(db, session)
    savePlace(db, resolved)
    if (!admission.admitsReceipt(resolved, { id: report.messageId, time: report.time, joinsTurn })) return
    savePath(db, registerSession(db, admission, session).place)
    insertReceipt(db, {
      ...report,
      session: session.id,
      milliseconds: Math.round(report.milliseconds),
      tokens: blocks.reduce((sum, { tokens }) => sum + tokens, 0),
      silence: silence ?? silenceOf(blocks),
      lines: blocks.flatMap((block) => linesOf(db, block)),
    })
  })
}

export const answersIn = (db: Db, session: SessionFields): Record<string, number> =>
  linesByAnswer(db, sessionsShownIn(db, session))

function switchOf(db: Db, fact: Fact | undefined, entry: Entry): GuardState {
  const switches = new GuardSwitches(db)
  return fact ? switches.ofFact(fact) : switches.ofNote(entry)
}

/** Each line with its entry as that is now. */
export function blockViews(access: ReadAccess, rows: LineRow[], workspace?: string): ReceiptBlock[] {
  const { db } = access
  const viewer = viewerOf(false, workspace)
  const entries = visibleByKey(
    db,
    viewer,
    rows.flatMap(({ entry }) => entry ?? []),
  )
  const views = viewsOf(access, viewer, entries)

  function viewOf({ block, entry: key, why, text: line }: LineRow): ReceiptLine {
    const plain = { text: line, tokens: countTokens(line), why }
    const at = entries.findIndex((entry) => entry.key === key)
    if (at < 0) return { ...plain, ref: null, source: null, retracted: false, neverInject: false }
    const { text: _, ...entry } = views[at]!
    const statement = entries[at]!
    const fact = why?.fact ? findFact(db, why.fact) : undefined
    const facts = fact && factsIn(db, fact.workspace)
    const isActedOn = statement.reached.length > 0 || statement.corrections.length > 0
    const spansShown = (): Span[] =>
      why?.fact ? [(fact && spanOfFact(db, fact)) ?? []].flat() : passagesShown(statement, line)
    const shown = isActedOn ? spansShown() : []
    const marks = marksOn(statement, why?.fact ? undefined : shown)
    const note = entry.replaced || shown.length > 0 ? correctionOf(db, statement, shown) : undefined
    return {
      ...plain,
      ref: entry.ref,
      source: {
        entry,
        sessionTitle: findSession(db, entry.session ?? '')?.title ?? null,
        highlighted: highlighted(withoutLabel(line), why?.words ?? []),
        quotation: note?.text ?? quotationIn(line),
        passage: why?.fact ? (fact?.fields.quote ?? '') : line,
        kind: fact?.fields.kind ?? null,
        verdict: facts ? verdictOn(facts, fact) : null,
        mayKeep: !!facts && mayKeep(facts, fact),
        isFactWithheld: !!facts && !facts.sourceOf(fact),
        guard: block === 'guard' ? switchOf(db, fact, statement) : null,
        correction: (note && correctionsBy(db, note.ref)[0]?.id) ?? null,
      },
      retracted: marks.has('retracted'),
      neverInject: marks.has('neverInject'),
    }
  }

  return Array.from(
    Map.groupBy(rows, ({ block }) => block),
    ([kind, lines]) => ({
      kind,
      tokens: countTokens(lines.map(({ text }) => text).join('\n')),
      lines: lines.map(viewOf),
    }),
  )
}

export function listReceipts(access: ReadAccess, filter: z.output<typeof inputs.receiptsOptions>): Receipt[] {
  const { db } = access
  const labels = labelsOf(access)
  return latestReceipts(db, { ...filter, workspace: pathOf(db, filter.workspace) }).map(
    ({ ref, question, workspace, ...row }) => ({
      ...row,
      workspaceLabel: labels.get(workspace ?? '') ?? null,
      question: question === null ? null : { ref, text: listedText(question) },
      blocks: blockViews(access, linesOfReceipt(db, row.key), workspace ?? undefined),
    }),
  )
}
