// Recall by meaning. It exists only when `embeddings` is configured, and no failure of it touches recall by words.
import { LATE, within } from '../../deadline.ts'
import { keyOf, type Posting } from '../../posting.ts'
import type { Meaning } from '../../retrieve/score.ts'
import { measureAgainst, SignIndex, signsOf } from '../../retrieve/vectors.ts'
import { WEIGHTS } from '../../retrieve/weights.ts'
import { workspaceKey } from '../../store/sessions.ts'
import { signsAfter, vectorsBy } from '../../store/vectors.ts'
import { bothEnds, languageOf } from '../../text/fold.ts'
import type { Core } from '../core.ts'
import { isOnRecord, type SessionFields } from '../write/recording.ts'
import { embed, type Endpoint } from './endpoint.ts'
import { fill } from './fill.ts'
import { currentSpace, settleSpace, type Space } from './space.ts'

const QUESTION_CHARS = 300
const LOAD_STEP = 2000
/** After a failure, questions do not wait for the endpoint for this long. */
const REST_MS = 10_000

/** A question's vector, ready to be compared. */
export interface Sense {
  /** Compares the question with one workspace's passages, or with all. */
  within(workspace: string | undefined): { nearest: Posting[]; meaningsOf(postings: Posting[]): Map<Posting, Meaning> }
}

export class MeaningLane {
  readonly #core: Core
  readonly #endpoint: Endpoint
  #index = new SignIndex()
  /** The space that the index holds. */
  #space: Space | undefined
  /** Whether this process has checked that space against the endpoint. */
  #isSettled = false
  #restsUntil = 0

  constructor(core: Core, endpoint: Endpoint) {
    this.#core = core
    this.#endpoint = endpoint
  }

  /** Brings the vectors and their index up to date, in the background. */
  catchUp(): void {
    this.#core.background.start('embed', 'embeddings', async () => {
      const stored = currentSpace(this.#core.db)
      if (this.#isSettled && stored && stored.model !== this.#endpoint.model) {
        throw new Error(`Another process now embeds this store with ${stored.model}. Give both the same model.`)
      }
      await this.#load(stored?.model === this.#endpoint.model ? stored : undefined)
      if (!this.#isSettled || !stored) await this.#load(await settleSpace(this.#core, this.#endpoint))
      this.#isSettled = await fill(this.#core, this.#endpoint, this.#space!, () => this.#loadStep())
      if (!this.#isSettled) throw new Error('The embedding model has changed, so the vectors will be made afresh.')
    })
  }

  async #load(space: Space | undefined): Promise<void> {
    if (space?.id !== this.#space?.id) this.#index = new SignIndex()
    this.#space = space
    while (space && this.#loadStep()) await this.#core.background.breathe()
  }

  #loadStep(): boolean {
    const rows = signsAfter(this.#core.db, this.#index.lastKey, LOAD_STEP)
    this.#index.add(rows)
    return rows.length === LOAD_STEP
  }

  /** Undefined off the record, and if the endpoint fails or is late. A late request runs on: it may be loading the model. */
  async senseOf(question: string, askedIn: Partial<SessionFields>, milliseconds: number): Promise<Sense | undefined> {
    const { db, masker, background } = this.#core
    if (!this.#space || Date.now() < this.#restsUntil || !isOnRecord(db, { ...askedIn, id: askedIn.id ?? '' }))
      return undefined
    try {
      const text = bothEnds(masker.mask(question), QUESTION_CHARS)
      const reply = await within(milliseconds, embed(this.#endpoint, [text], background.signal))
      if (reply === LATE)
        throw new Error(`The embedding endpoint took over ${milliseconds} ms, so recall went by words alone.`)
      const [vector, space] = [reply[0]!, this.#space]
      if (vector.length !== space?.centre.length || currentSpace(db)?.id !== space.id) {
        this.#isSettled = false
        this.catchUp()
        return undefined
      }
      background.clear('question')
      return this.#senseFrom(vector, space, text)
    } catch (error) {
      background.report('question', 'embeddings', error)
      this.#restsUntil = Date.now() + REST_MS
      return undefined
    }
  }

  #senseFrom(question: number[], space: Space, text: string): Sense {
    const { db } = this.#core
    const calibration = space.calibrations[languageOf(text)]
    return {
      within: (workspace) => {
        const scope = workspace === undefined ? undefined : (workspaceKey(db, workspace) ?? -1)
        const crowd = vectorsBy(
          db,
          'key',
          this.#index.nearest(signsOf(question, space.centre), scope, WEIGHTS.meaning.compared),
        )
        const measure = measureAgainst(question, crowd, calibration)
        return {
          nearest: [...measure(crowd)]
            .filter(([, { closeness }]) => closeness > WEIGHTS.meaning.least)
            .map(([posting]) => posting),
          meaningsOf: (postings) => measure(vectorsBy(db, 'entry', postings.map(keyOf))),
        }
      },
    }
  }
}
