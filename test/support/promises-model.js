// What a store promises to keep, keep out and show, in the plainest terms. It shares no code with the product.

export const START = Date.UTC(2026, 2, 2)
export const WORKSPACES = ['/work/shop', '/work/lab']
export const MARKS = ['pinned', 'retracted', 'neverInject', 'reinstated']

/** All are older than any pause, so none is created during one. */
export const SESSIONS = Object.fromEntries(
  [
    { id: 'main', workspace: WORKSPACES[0] },
    { id: 'scout', workspace: WORKSPACES[0], parent: 'main', subagent: true },
    { id: 'fork', workspace: WORKSPACES[0], parent: 'main' },
    { id: 'fork-scout', workspace: WORKSPACES[0], parent: 'fork', subagent: true },
    { id: 'apart', workspace: WORKSPACES[1] },
  ].map((session, at) => [session.id, { ...session, createdAt: START - 1000 + at }]),
)

/** A session and its ancestors, the nearest first. */
const lineageOf = (id) => (id ? [id, ...lineageOf(SESSIONS[id].parent)] : [])

/** A session and those that it works for. A fork works for nobody. */
const ownersOf = (id) => (id ? [id, ...(SESSIONS[id].subagent ? ownersOf(SESSIONS[id].parent) : [])] : [])

const identityOf = ({ kind, session, workspace, from, to }) =>
  [kind, session, workspace, from, kind === 'forgotten' && to].join()
const isOpen = ({ to }) => to === null
const isDuring = ({ from, to }, { time }) => from <= time && (to === null || time < to)

const isInRange = (range, entry) =>
  (!range.session || ownersOf(entry.session).includes(range.session)) &&
  (!range.workspace || range.workspace === entry.workspace) &&
  isDuring(range, entry)

const holdsIn = (entry, workspace) => !entry.workspace || entry.workspace === workspace

/**
 * An entry is `{ id, word, source, time, session?, workspace?, author?, replaces?, echoes?, aside? }`, and once stored has `marks`, each
 * a `{ value, at }`. `aside` is the word of a second sentence, which is a passage to mark or erase. An exclusion is `{ kind, session?, workspace?, from, to, own }`, where `to` is null while open.
 */
export class Model {
  entries = new Map()
  tombstones = new Set()
  /** Ids that were offered here while off the record. */
  offRecord = new Set()
  /** From a request that was off the record until the next: `{ session, from, to }`. */
  offTurns = []
  exclusions = new Map()
  /** The marks on passages, by their ids: `{ entry, mark, isUndone }`. */
  acts = new Map()
  /** What each note replaces, by its id. It outlasts the note. */
  links = new Map()

  #ofKind(kind) {
    return [...this.exclusions.values()].filter((exclusion) => exclusion.kind === kind)
  }

  /** Of a pause's two ends the later holds. */
  #exclude(exclusion) {
    const known = this.exclusions.get(identityOf(exclusion)) ?? exclusion
    const ends = [known, exclusion].filter((one) => !isOpen(one)).map(({ to }) => to)
    const to = ends.length > 0 ? Math.max(...ends) : null
    this.exclusions.set(identityOf(exclusion), { ...exclusion, to, own: known.own || exclusion.own })
  }

  /** A session follows its parent until its own first pause begins. */
  #isPaused(entry, pauses) {
    const hasBegun = (id) => pauses.some(({ session, from }) => session === id && from <= entry.time)
    const decider = lineageOf(entry.session).find(hasBegun)
    return pauses
      .filter(({ session, workspace }) => (session ? session === decider : workspace === entry.workspace))
      .some((pause) => isDuring(pause, entry))
  }

  #isInOffTurn(entry) {
    const isAnswer = entry.source !== 'user' && entry.author !== 'user'
    return isAnswer && this.offTurns.some((turn) => turn.session === entry.session && isDuring(turn, entry))
  }

  #noteTurn({ id, source, session, time }, isForgotten, isOff = this.offRecord.has(id)) {
    if (source !== 'user') return
    const turns = this.offTurns.filter((turn) => turn.session === session)
    if (isForgotten || !isOff) {
      for (const turn of turns) if (turn.from < time) turn.to = Math.min(turn.to ?? Infinity, time)
    } else {
      this.#beginOffTurn({ session, time })
    }
  }

  #beginOffTurn({ session, time }) {
    if (this.offTurns.some((turn) => turn.session === session && turn.from === time)) return
    const later = this.entries
      .values()
      .filter((one) => one.session === session && one.source === 'user' && one.time > time)
    this.offTurns.push({ session, from: time, to: Math.min(...later.map((one) => one.time)) })
  }

  #isForgotten(entry, bars = () => true) {
    return (
      this.tombstones.has(entry.id) || this.#ofKind('forgotten').some((range) => bars(range) && isInRange(range, entry))
    )
  }

  /** `bars` is given for an import. */
  #isBarred(entry, bars) {
    if (this.offRecord.has(entry.id) || this.#isInOffTurn(entry)) return true
    if (this.#isForgotten(entry, bars)) return true
    // While a pause lasts, older messages wait too, unless they are imported.
    const pauses = this.#ofKind('pause').filter(bars ?? Boolean)
    const times = bars ? [entry.time] : [entry.time, Infinity]
    return entry.author !== 'user' && times.some((time) => this.#isPaused({ ...entry, time }, pauses))
  }

  #store(entry) {
    const marks = MARKS.map((mark) => [mark, { value: entry[mark] ?? false, at: 0 }])
    this.entries.set(entry.id, { ...entry, marks: Object.fromEntries(marks) })
  }

  knows(id) {
    return this.entries.has(id) || this.tombstones.has(id)
  }

  /** Returns whether it is stored now and was not before. */
  record(message) {
    const taken = !this.knows(message.id) && !this.#isBarred(message)
    const isOff = this.#isPaused(message, this.#ofKind('pause')) || this.#isInOffTurn(message)
    if (!this.knows(message.id) && !this.#isForgotten(message) && isOff) this.offRecord.add(message.id)
    this.#noteTurn(message, this.#isForgotten(message))
    if (taken) this.#store(message)
    return taken
  }

  refusesNote(note) {
    const isOff = this.#isPaused({ ...note, time: Infinity }, this.#ofKind('pause')) || this.#isInOffTurn(note)
    return note.author === 'model' && isOff
  }

  remember(note) {
    this.#store(note)
    this.links.set(note.id, note.replaces)
  }

  refusesMark(id, mark, value) {
    return mark === 'pinned' && value && this.entries.get(id).source === 'tool'
  }

  mark(id, mark, value, now) {
    const entry = this.entries.get(id)
    // "Still true" undoes the entry's corrections.
    if (mark === 'reinstated' && value) for (const note of this.correctionsOf(id)) this.undoCorrection(note.id, now)
    entry.marks[mark] = { value, at: now }
  }

  /** Whether it, or an earlier version of it, is one of two notes that replace the same entry. */
  hasRival(id) {
    const replaces = this.entries.get(id)?.replaces
    if (!replaces) return false
    return this.entries.values().some((note) => note.replaces === replaces && note.id !== id) || this.hasRival(replaces)
  }

  hasUndoneVersion(id) {
    const earlier = this.links.get(id)
    return !!earlier && (!!this.entries.get(earlier)?.marks.retracted.isUndo || this.hasUndoneVersion(earlier))
  }

  hasErasedCorrection(id) {
    return this.links.entries().some(([note, replaces]) => replaces === id && this.tombstones.has(note))
  }

  /** Those in force. */
  correctionsOf(id) {
    const { workspace, marks } = this.entries.get(id) ?? {}
    const isAnswered = (note) => marks?.reinstated.value && marks.reinstated.at >= note.time
    return [...this.entries.values()].filter(
      (note) =>
        note.replaces === id &&
        !isAnswered(note) &&
        !note.marks.retracted.value &&
        (!workspace || holdsIn(note, workspace)),
    )
  }

  /** It takes along the notes that have corrected it in turn. */
  undoCorrection(id, now) {
    if (this.entries.has(id)) this.entries.get(id).marks.retracted = { value: true, at: now, isUndo: true }
    for (const [note, replaces] of this.links) if (replaces === id) this.undoCorrection(note, now)
  }

  eraseAside(id) {
    this.entries.get(id).isGapped = true
  }

  /** The second sentences of these entries that are neither erased nor under one of these marks. */
  asidesOf(entries, marks) {
    const isMarked = (id) =>
      this.acts.values().some((act) => act.entry === id && !act.isUndone && marks.includes(act.mark))
    return entries.flatMap(({ id, aside, isGapped }) => (aside && !isGapped && !isMarked(id) ? aside : []))
  }

  openPauses() {
    return this.#ofKind('pause').filter(isOpen)
  }

  openPausesOf({ session, workspace }) {
    return this.openPauses().filter((pause) => pause.session === session && pause.workspace === workspace)
  }

  pause(scope, now) {
    this.#exclude({ kind: 'pause', ...scope, from: now, to: null, own: true })
  }

  resume(scope, now) {
    for (const pause of this.openPausesOf(scope)) pause.to = now
  }

  forgetId(id) {
    this.entries.delete(id)
    this.tombstones.add(id)
  }

  /** Returns how many entries it erased. */
  forgetRange({ session, workspace, from = 0, to = Infinity }, now) {
    const range = { kind: 'forgotten', session, workspace, from, to: Math.min(to, now + 1), own: true }
    const erased = [...this.entries.values()].filter((entry) => isInRange(range, entry))
    for (const { id } of erased) this.forgetId(id)
    this.#exclude(range)
    return erased.length
  }

  export() {
    const { entries, tombstones, exclusions, acts, links } = this
    return structuredClone({ entries, tombstones, exclusions, acts, links })
  }

  import(file) {
    const ends = new Map(this.#ofKind('pause').map((pause) => [identityOf(pause), pause.to]))
    for (const exclusion of file.exclusions.values()) this.#exclude({ ...exclusion, own: false })
    const brought = this.#ofKind('pause').filter((pause) => ends.get(identityOf(pause)) !== pause.to)
    const since = Math.min(...brought.map(({ from }) => from))
    const exposed = [...this.entries.values()].filter(
      ({ id, author, time }) => !file.entries.has(id) && author !== 'user' && time >= since,
    )
    const inPause = exposed.filter(
      (entry) => this.#isPaused(entry, this.#ofKind('pause')) && this.#isPaused(entry, brought),
    )
    for (const [id, act] of file.acts)
      this.acts.set(id, { ...act, isUndone: act.isUndone || !!this.acts.get(id)?.isUndone })
    for (const [id, replaces] of file.links) this.links.set(id, replaces)
    for (const id of file.tombstones) this.forgetId(id)
    const bars = (exclusion) => exclusion.own || !file.exclusions.has(identityOf(exclusion))
    for (const row of structuredClone(file.entries).values()) {
      const marks = this.entries.get(row.id)?.marks
      if (marks) {
        if (row.isGapped) this.eraseAside(row.id)
        if (row.isCovered) this.entries.get(row.id).isCovered = true
        // Even where the row itself would be barred, since a pause must not keep an entry from being hidden.
        for (const mark of MARKS) if (row.marks[mark].at > marks[mark].at) marks[mark] = row.marks[mark]
      } else if (!this.tombstones.has(row.id) && !this.#isBarred(row, bars)) {
        this.entries.set(row.id, row)
      }
      const isOff = !this.entries.has(row.id) && this.#isBarred(row, bars)
      this.#noteTurn(row, this.#isForgotten(row, bars), isOff)
    }
    // Only now, since the file's own pauses bar none of its rows.
    for (const entry of inPause) if (entry.source === 'user') this.#beginOffTurn(entry)
    for (const entry of exposed) entry.isCovered ||= inPause.includes(entry) || this.#isInOffTurn(entry)
  }

  /** The entries that the model's own reading may give. */
  visible() {
    return [...this.entries.values()].filter(({ marks, isCovered }) => !marks.neverInject.value && !isCovered)
  }

  /** Their own words, and those that they echo: but an echo goes with its original for as long as that is stored. */
  wordsSaidBy(entries, marks) {
    const stored = [...this.entries.values()].map(({ word }) => word)
    const own = entries.flatMap(({ word, echoes }) => (echoes && !stored.includes(echoes) ? [word, echoes] : word))
    return [...own, ...this.asidesOf(entries, marks)]
  }

  #isReplaced({ id }, workspace) {
    return this.entries
      .values()
      .some((note) => note.replaces === id && holdsIn(note, workspace) && !note.marks.retracted.value)
  }

  /** Even past one that is retracted or forgotten. */
  #hasLaterVersion(entry, workspace) {
    const next = this.links.keys().filter((id) => this.links.get(id) === entry.id)
    return this.#isReplaced(entry, workspace) || next.some((id) => this.#hasLaterVersion({ id }, workspace))
  }

  /** The most that a workspace's blocks may quote. */
  mayInject(workspace) {
    return this.visible()
      .filter((entry) => entry.source !== 'tool' && !entry.marks.retracted.value && holdsIn(entry, workspace))
      .filter((entry) => entry.marks.reinstated.value || !this.#isReplaced(entry, workspace))
  }

  /**
   * The least that they must: ranking decides the rest, but not a pinned note. One that replaces something is left
   * open, since it may have to give way to a rival.
   */
  mustInject(workspace) {
    return this.mayInject(workspace)
      .filter((entry) => entry.source === 'note' && entry.marks.pinned.value && !entry.replaces)
      .filter((entry) => !this.#hasLaterVersion(entry, workspace))
  }
}
