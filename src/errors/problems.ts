import { type Message, say } from './message.ts'

const MOST_RESOLVED = 10

export const problemOf = (kind: ProblemKind, reason: Message): Problem => ({ kind, cause: say(reason), reason })

/** What is going wrong, by name, and what went wrong lately: a problem that passes quickly must still be seen. */
export class Problems {
  readonly #current = new Map<string, Problem>()
  #resolved: ResolvedProblem[] = []

  get current(): Problem[] {
    return [...this.#current.values()]
  }

  /** Newest first. */
  get resolved(): ResolvedProblem[] {
    return this.#resolved
  }

  /** A problem lasts until its name is cleared; the name is its kind unless there can be several. */
  report(kind: ProblemKind, reason: Message, name: string = kind): void {
    this.#current.set(name, problemOf(kind, reason))
  }

  /** For one that is over by the time it is known. */
  notePassed(kind: ProblemKind, reason: Message): void {
    this.#noteResolved(problemOf(kind, reason))
  }

  clear(name: string): void {
    const problem = this.#current.get(name)
    if (!problem) return
    this.#current.delete(name)
    this.#noteResolved(problem)
  }

  #noteResolved(problem: Problem): void {
    const others = this.#resolved.filter(({ cause }) => cause !== problem.cause)
    this.#resolved = [{ ...problem, time: Date.now() }, ...others].slice(0, MOST_RESOLVED)
  }
}

export type ProblemKind =
  'store' | 'config' | 'capture' | 'recall' | 'backfill' | 'scrub' | 'embeddings' | 'import' | 'facts'

export interface Problem {
  kind: ProblemKind
  /** `reason`, in English. */
  cause: string
  reason: Message
}

export interface ResolvedProblem extends Problem {
  /** When it ended. */
  time: number
}
