// What waits for the user on a project's page, and what their answer does.
import type { z } from 'zod'
import { storeCorrection } from '../acts/correct.ts'
import { changeMarks } from '../acts/flags.ts'
import { spanOfFact } from '../brief/dismissals.ts'
import type { FactLine } from '../brief/in-force.ts'
import { MemoryError } from '../errors/error.ts'
import { message, ofField } from '../errors/message.ts'
import { holdsIn, type Statement } from '../model/entry.ts'
import { type Fact, isRule, isStatement } from '../model/fact.ts'
import { uniqueBy } from '../model/lists.ts'
import type { WriteAccess } from '../policy/admission.ts'
import { findVisible, holds, marksOn, viewerOf } from '../policy/visibility.ts'
import { findEntry } from '../store/entries.ts'
import { allFolders } from '../store/folders.ts'
import { conflictIdOf, refOf } from '../store/ids.ts'
import { setSetting, settingsOf } from '../store/settings.ts'
import { overlaps } from '../text/sentences.ts'
import { instructionLines } from '../workspaces/instructions.ts'
import { doubtfulAmong } from '../workspaces/list.ts'
import { offersAt } from '../workspaces/offers.ts'
import { isOnDisk, pathOf, type Place } from '../workspaces/places.ts'
import type * as inputs from './inputs.ts'
import type { ProjectLines } from './lines.ts'
import { allProposals } from './proposals.ts'
import type { Decision, ProjectLine } from './results.ts'
import { keepLine, markWrong } from './verdicts.ts'

function conflictOf(pair: ProjectLine[]): Decision[] {
  const id = conflictIdOf(pair.map((line) => line.id))
  return pair.length === 2 ? [{ id, kind: 'conflict', lines: pair.toReversed().sort((a, b) => b.time - a.time) }] : []
}

/** Those that a model has flagged, a note that the user has since spoken against, and one that a later note seems to correct. */
function conflicts(project: ProjectLines, notes: Statement[]): Decision[] {
  const { db, facts } = project.context
  const { naming, statements } = facts.catalogue
  const viewOf = (line: FactLine | undefined): ProjectLine[] =>
    line?.note ? project.ofNotes([line.note]) : line ? [project.ofFact(line.fact)] : []
  /** `against` is a fact, or a report of words that may have given one. */
  function challenge(note: Statement, against: Fact): Decision[] {
    const words = spanOfFact(db, against)
    const isFromThem = (fact: Fact): boolean => {
      const own = fact.source === against.source ? spanOfFact(db, fact) : undefined
      return !!own && !!words && overlaps(own, words)
    }
    const rival = isStatement(against) ? against : statements.find(isFromThem)
    const lines = project.ofNotes([note])
    if (rival) return conflictOf([...lines, ...viewOf(facts.lineOf(rival))])
    return facts.sourceOf(against)
      ? [{ id: refOf(against.id), kind: 'taken back', lines, text: against.fields.quote }]
      : []
  }
  function challengesTo(note: Statement): Decision[] {
    const origin = facts.dismissals.originOf(note)
    const successor = origin && facts.successorOf(origin)
    const against = [...(naming.get(note.ref) ?? []), ...(successor && !successor.fields.merged ? [successor] : [])]
    const corrections = notes.filter(({ key }) => note.guesses.some((later) => later.key === key))
    return [
      ...against.flatMap((fact) => challenge(note, fact)),
      ...corrections.flatMap((later) => conflictOf(project.ofNotes([note, later]))),
    ]
  }
  return [...facts.conflicts.flatMap((pair) => conflictOf(pair.flatMap(viewOf))), ...notes.flatMap(challengesTo)]
}

/** Each is shown where its note holds, for as long as it would change anything. */
function proposals(project: ProjectLines, workspace: string): Decision[] {
  const { db, viewer } = project.context
  const visible = (ref = ''): Statement | undefined => findVisible(db, viewerOf(true), ref)
  return [...allProposals(db)].flatMap(([id, { does, of, note }]) => {
    const target = visible(of)
    const text = visible(note)?.text
    if (!target || !holdsIn(target, workspace) || (does === 'replace' && text === undefined)) return []
    const isOpen = does === 'restore' ? marksOn(target, []).has('retracted') : holds(target, viewer.now)
    return isOpen ? { id, kind: does, lines: project.ofNotes([target]), text } : []
  })
}

function preferences(project: ProjectLines): Decision[] {
  const { facts } = project.context
  return facts.catalogue.statements
    .filter((fact) => isRule(fact) && fact.fields.everywhere && facts.stands(fact))
    .map((fact) => ({ id: refOf(`widen ${fact.id}`), kind: 'widen', lines: [project.ofFact(fact)] }))
}

/** The user's words that contradict a line which an instruction file still has. */
function contradictions(project: ProjectLines): Decision[] {
  const { facts } = project.context
  return instructionLines(project.files).flatMap(({ id, path, text }) => {
    const flag = facts.catalogue.naming.get(id)?.find((fact) => facts.sourceOf(fact))
    return flag ? { id: refOf(flag.id), kind: 'contradiction' as const, lines: [project.ofFact(flag)], text, path } : []
  })
}

export const offerIdOf = (id: number): string => refOf(`join ${id}`)

function joins({ context }: ProjectLines, place: Place): Decision[] {
  const { db } = context
  const present = allFolders(db).filter(
    ({ path }) => path !== null && pathOf(db, path) === place.workspace && isOnDisk(path),
  )
  return [
    ...offersAt(context, place).map(({ id, label, path, why }): Decision => ({
      id: offerIdOf(id),
      kind: 'join',
      lines: [],
      text: label,
      path,
      why,
    })),
    ...doubtfulAmong(present).map(({ hash, path }): Decision => ({
      id: refOf(hash),
      kind: 'second look',
      lines: [],
      path: path!,
    })),
  ]
}

/** `notes` are those in force there. */
export function decisionsFor(project: ProjectLines, place: Place, notes: Statement[]): Decision[] {
  const declined = settingsOf(project.context.db, 'declined')
  const all = [
    ...conflicts(project, notes),
    ...proposals(project, place.workspace),
    ...preferences(project),
    ...contradictions(project),
    ...joins(project, place),
  ]
  return uniqueBy(all, ({ id }) => id).filter(({ id }) => !declined.has(id))
}

/** For all but a join. Call inside a transaction. */
export function settle(
  access: WriteAccess,
  { id, kind, lines, text }: Decision,
  { accept, keep }: z.output<typeof inputs.decision>,
): void {
  const { db } = access
  const [line] = lines
  const isProposal = allProposals(db).has(id)
  if (isProposal) setSetting(db, 'proposal', id, null)
  if (!accept || kind === 'contradiction') return isProposal ? undefined : setSetting(db, 'declined', id, true)
  switch (kind) {
    case 'conflict': {
      const losers = lines.filter((one) => one.id !== (keep ?? line!.id))
      if (losers.length !== 1) throw new MemoryError('invalid', ofField('keep', message('noSuchId', { id: keep! })))
      return markWrong(db, losers[0]!.id)
    }
    case 'replace':
      storeCorrection(access, { ref: line!.id, text: text! })
      return
    case 'widen':
      keepLine(access, { id: line!.id, everywhere: true })
      return
    case 'taken back':
    case 'retract':
      return line!.entry!.note
        ? markWrong(db, line!.id)
        : changeMarks(db, findEntry(db, line!.id)!, { retracted: true })
    case 'restore':
      return changeMarks(db, findEntry(db, line!.id)!, { retracted: false })
  }
}
