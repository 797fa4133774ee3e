// Notes and facts as the lines of a project's page.
import { isMarkedWrong } from '../acts/flags.ts'
import { viewsOf } from '../archive/entry-views.ts'
import { type BlockAccess, type BlockContext, newSessionContext } from '../blocks/context.ts'
import { isInstructed } from '../blocks/fact-lines.ts'
import { guardOfNote, guardOfRule } from '../blocks/guards.ts'
import { identityOf } from '../blocks/lines.ts'
import { givable, groupsOfCopies } from '../blocks/standing.ts'
import { openingOf } from '../blocks/turn.ts'
import { allDismissals } from '../brief/dismissals.ts'
import { isGiven, mayKeep, verdictOn } from '../brief/in-force.ts'
import { GuardSwitches } from '../guards/state.ts'
import type { Block } from '../model/block.ts'
import type { Statement } from '../model/entry.ts'
import { type Fact, isRule, isStatement } from '../model/fact.ts'
import { viewerOf, visibleTitle, visibleTo } from '../policy/visibility.ts'
import { earlierVersionsOf } from '../store/corrections.ts'
import { entriesByKey } from '../store/entries.ts'
import { lineIdOf } from '../store/ids.ts'
import { findSession } from '../store/sessions.ts'
import { type InstructionFile, instructionFiles } from '../workspaces/instructions.ts'
import type { Place } from '../workspaces/places.ts'
import type { ProjectLine } from './results.ts'
import { undoOfNote } from './undo.ts'
import { lastVisit, type Visit } from './visits.ts'

/** The notes that each line stands for. A copy for all workspaces, or a pinned message, is a line of its own, since a verdict on it differs. */
export const notesByLine = (notes: Statement[]): Statement[][] =>
  groupsOfCopies(notes).flatMap((copies) => [
    ...Map.groupBy(copies, ({ workspace, note }) => `${workspace} ${!note}`).values(),
  ])

/** Make one for each operation. It sees what a new session in the workspace would. */
export class ProjectLines {
  readonly context: BlockContext
  readonly files: InstructionFile[]
  readonly opening: Block[]
  readonly #given: Set<string>
  readonly #switches: GuardSwitches
  readonly #visit: Visit | undefined

  constructor(access: BlockAccess, place: Place) {
    const { db } = access
    const { workspace } = place
    this.files = instructionFiles(access, place)
    this.context = newSessionContext(access, place)
    this.opening = openingOf(this.context)
    this.#given = new Set(this.opening.flatMap(({ items }) => items.map(identityOf)))
    this.#switches = new GuardSwitches(db)
    this.#visit = lastVisit(db, workspace)
  }

  #wordsOf(fact: Fact): ProjectLine['said'] {
    const { db, facts } = this.context
    return [fact, ...facts.repeatsOf(fact).filter((repeat) => facts.sourceOf(repeat))]
      .sort((a, b) => b.time - a.time)
      .map(({ ref, time, fields, source }) => ({
        ref,
        time,
        text: fields.quote,
        source: entriesByKey(db, [source])[0]!.source,
      }))
  }

  ofFact(fact: Fact): ProjectLine {
    const { db, facts, viewer } = this.context
    const { kind, statement, open } = fact.fields
    const isOff = !isGiven(this.context, fact)
    const mayGuard = isRule(fact) && facts.stands(fact)
    const session = kind === 'handover' ? findSession(db, fact.session) : undefined
    return {
      id: lineIdOf(fact.id),
      fact: fact.id,
      kind,
      text: statement,
      time: fact.time,
      given: this.#givenOf(fact.id, isInstructed(this.context, { fact }), isOff),
      isNew: isStatement(fact) && fact.key > (this.#visit?.edition ?? Infinity),
      verdict: verdictOn(facts, fact),
      workspace: fact.workspace,
      gone: facts.goneFileIn(statement),
      mayKeep: mayKeep(facts, fact),
      mayGuard,
      guard: mayGuard ? guardOfRule(this.context, this.#switches, fact) : undefined,
      said: this.#wordsOf(fact),
      replaced: facts
        .targetsOf(fact)
        .filter((old) => isStatement(old) && facts.sourceOf(old))
        .map(({ time, fields }) => ({ time, text: fields.statement }))
        .sort((a, b) => b.time - a.time),
      ...(session && { open, title: visibleTitle(db, viewer, session) }),
    }
  }

  ofNotes(notes: Statement[]): ProjectLine[] {
    const { db, facts } = this.context
    const dismissals = allDismissals(db)
    const mayBeGiven = new Set(givable(this.context, notes).map(({ key }) => key))
    return viewsOf(this.context, viewerOf(true), notes).map((entry, at) => {
      const note = notes[at]!
      const isWrong = isMarkedWrong(db, note)
      const mayGuard = !!entry.note && !entry.retracted
      const origin = facts.dismissals.originOf(note)
      return {
        id: entry.ref,
        entry,
        kind: 'note',
        text: note.text.slice(0, entry.text.length).toWellFormed(),
        time: entry.time,
        given: this.#givenOf(entry.id, isInstructed(this.context, { entry: note }), !mayBeGiven.has(note.key)),
        isNew: entry.note?.author === 'model' && note.key > (this.#visit?.lastKey ?? Infinity),
        verdict: isWrong ? 'wrong' : origin ? 'kept' : null,
        mayKeep: !isWrong,
        mayUndo: !!undoOfNote(note, dismissals),
        workspace: this.context.viewer.workspace!,
        gone: facts.goneFileIn(note.text),
        mayGuard,
        guard: mayGuard ? guardOfNote(this.context, this.#switches, note) : undefined,
        said: origin && facts.sourceOf(origin) ? this.#wordsOf(origin) : [],
        replaced: visibleTo(db, viewerOf(true), earlierVersionsOf(db, note)).map(({ time, text }) => ({ time, text })),
      }
    })
  }

  #givenOf(id: string, isWritten: boolean, isOff: boolean): ProjectLine['given'] {
    if (isWritten) return 'instructions'
    return isOff ? 'never' : this.#given.has(id) ? 'opening' : 'recall'
  }
}
