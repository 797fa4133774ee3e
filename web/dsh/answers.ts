import type { JoinOffer } from '../../src/api/results.ts'
import { api, get } from '../api.ts'

/** Lets the marks that appear together share a request. */
const GATHER_MS = 100
const RETRY_MS = 5000

/** How many lines of memory each answer had, and how many its turn has taught. One request serves all of a session's answers. */
export class Answers {
  readonly #lines = new Map<string, number>()
  readonly #learned = new Map<string, number>()
  readonly #totals = new Map<string, number>()
  /** By session: they are made beside its first answer. */
  readonly #offers = new Map<string, { first: string | null; offers: JoinOffer[] }>()
  readonly #due = new Set<string>()
  #inFlight: Promise<unknown> = Promise.resolve()
  /** The session of each mark that is in the page. */
  readonly #marks = new Map<() => void, string>()

  countsOf(answer: string): { lines: number; learned: number } {
    return { lines: this.#lines.get(answer) ?? 0, learned: this.#learned.get(answer) ?? 0 }
  }

  /** A turn is read long after its answer, so the marks are loaded again when a session's count of facts has changed. */
  noteLearned(session: string, facts: number): void {
    const before = this.#totals.get(session) ?? facts
    this.#totals.set(session, facts)
    if (facts !== before) this.#load(session)
  }

  offersBeside(session: string, answer: string): JoinOffer[] {
    const { first, offers = [] } = this.#offers.get(session) ?? {}
    return first === answer ? offers : []
  }

  /** Returns the way to stop. */
  watch(session: string, answer: string, onChange: () => void): () => void {
    this.#marks.set(onChange, session)
    // A request that is under way may well bring it.
    void this.#inFlight.then(() => this.#lines.has(answer) || this.#load(session))
    return () => this.#marks.delete(onChange)
  }

  /** For when lines may have been forgotten, or an offer answered. */
  refresh(): void {
    for (const session of this.#marks.values()) this.#load(session)
  }

  #load(id: string): void {
    if (this.#due.has(id)) return
    this.#due.add(id)
    const load = async (): Promise<void> => {
      this.#due.delete(id)
      const { answers, learned, isSettled, first, offers } = await get(api.sessions.answers, { id })
      this.#offers.set(id, { first, offers })
      for (const [answer, lines] of Object.entries(answers)) this.#lines.set(answer, lines)
      for (const answer of Object.keys({ ...answers, ...learned })) this.#learned.set(answer, learned[answer] ?? 0)
      for (const onChange of this.#marks.keys()) onChange()
      if (!isSettled) retry()
    }
    const retry = (): void => void setTimeout(() => [...this.#marks.values()].includes(id) && this.#load(id), RETRY_MS)
    // The session's switch shows that the memory is out of reach.
    setTimeout(() => {
      this.#inFlight = load().catch(retry)
    }, GATHER_MS)
  }
}
