// Recall by meaning. It exists only when `embeddings` is configured, and no failure of it touches recall by words.
import { isRecording } from '../archive/sessions.ts'
import { MemoryError, reasonOf } from '../errors/error.ts'
import { message } from '../errors/message.ts'
import { isLoopback } from '../model/config.ts'
import type { SessionFields } from '../model/inputs.ts'
import type { WriteAccess } from '../policy/admission.ts'
import { LATE, within } from '../runtime/deadline.ts'
import type { QueryVector } from '../search/sources.ts'
import { WEIGHTS } from '../search/weights.ts'
import { scopeKeys } from '../store/folders.ts'
import type { Maintenance } from '../store/maintenance.ts'
import { signsAfter, vectorsBy } from '../store/vectors.ts'
import { postingsOf } from '../store/word-index.ts'
import { takeTokens } from '../text/estimate.ts'
import { bothEnds } from '../text/fold.ts'
import { languageOf } from '../text/language.ts'
import { PASSAGE_TOKENS } from '../text/passages.ts'
import { withoutControlCodes } from '../text/terminal.ts'
import { embed, type Endpoint, PROBE } from './endpoint.ts'
import { type EmbeddingModel, identifyModel, storedModel } from './model.ts'
import { embedQueued, requeueAll } from './queue.ts'
import { measureAgainst, SignIndex, signsOf } from './vectors.ts'

const LOAD_STEP = 2000
/** After a failure, questions do not wait for the endpoint for this long. */
const REST_MS = 10_000
/** One late answer is a model being loaded; this many in a row are a problem. */
const MOST_LATE = 3
/** A model that was used this recently is still loaded. */
const AWAKE_MS = 60_000
/** Ollama unloads a model after five idle minutes, so a local one is kept loaded while the user is likely to return. */
const KEEP_AWAKE = { everyMs: 4 * 60_000, times: 15 }

export class Embeddings {
  readonly #access: WriteAccess & Maintenance
  readonly endpoint: Endpoint
  #index = new SignIndex()
  /** The model whose vectors the index holds. */
  #model: EmbeddingModel | undefined
  /** Whether this process has checked that model against the endpoint. */
  #isIdentified = false
  /** Settles once the stored vectors can be searched. */
  readonly #loaded = Promise.withResolvers<void>()
  #restsUntil = 0
  #lateInARow = 0
  #lastAsked = -Infinity
  #keepAwake: NodeJS.Timeout | undefined

  constructor({ db, masker, background }: WriteAccess & Maintenance, endpoint: Endpoint) {
    this.#access = { db, masker, background: background.branch() }
    this.endpoint = endpoint
    this.#access.background.signal.addEventListener('abort', () => clearTimeout(this.#keepAwake))
  }

  stop(): void {
    void this.#access.background.stop()
  }

  /** Brings the vectors and their index up to date, in the background. */
  schedule(): void {
    this.#access.background.start('embed', 'embeddings', async () => {
      const stored = storedModel(this.#access.db)
      if (this.#isIdentified && stored && stored.model !== this.endpoint.model) {
        throw new MemoryError('unavailable', message('otherModel', { model: stored.model }))
      }
      await this.#load(stored?.model === this.endpoint.model ? stored : undefined).finally(this.#loaded.resolve)
      if (!this.#isIdentified || !stored) await this.#load(await identifyModel(this.#access, this.endpoint))
      this.#isIdentified = await embedQueued(this.#access, this.endpoint, this.#model!, () => this.#loadStep())
      if (!this.#isIdentified) throw new MemoryError('unavailable', message('modelChanged'))
    })
  }

  async rebuild(): Promise<void> {
    await requeueAll(this.#access.db)
    this.schedule()
  }

  /** Has the endpoint load its model, since a question may be coming. */
  wake(times = KEEP_AWAKE.times): void {
    if (Date.now() - this.#lastAsked >= AWAKE_MS) this.#ask(PROBE).catch(() => {})
    this.#stayAwake(times)
  }

  #stayAwake(times: number): void {
    clearTimeout(this.#keepAwake)
    if (times > 0 && isLoopback(this.endpoint.url))
      this.#keepAwake = setTimeout(() => this.wake(times - 1), KEEP_AWAKE.everyMs).unref()
  }

  async #load(model: EmbeddingModel | undefined): Promise<void> {
    if (model?.id !== this.#model?.id) this.#index = new SignIndex()
    this.#model = model
    while (model && this.#loadStep()) await this.#access.background.yield()
  }

  #loadStep(): boolean {
    const rows = signsAfter(this.#access.db, this.#index.lastKey, LOAD_STEP)
    this.#index.add(rows)
    return rows.length === LOAD_STEP
  }

  /** Reports a failure, even one that comes after the asker has stopped waiting. */
  async #ask(text: string): Promise<number[]> {
    const { signal, problems } = this.#access.background
    this.#lastAsked = Date.now()
    try {
      const [vector] = await embed(this.endpoint, [text], signal)
      problems.clear('question')
      return vector!
    } catch (error) {
      problems.report('embeddings', reasonOf(error), 'question')
      this.#restsUntil = Date.now() + REST_MS
      throw error
    }
  }

  /** Undefined off the record, and if the endpoint fails or is late. A late request runs on: it may be loading the model. */
  async vectorOf(
    question: string,
    askedIn: Partial<SessionFields>,
    milliseconds: number,
  ): Promise<QueryVector | undefined> {
    const { db, masker, background } = this.#access
    const until = Date.now() + milliseconds
    await within(milliseconds / 2, this.#loaded.promise)
    if (!this.#model || Date.now() < this.#restsUntil || !isRecording(db, { ...askedIn, id: askedIn.id ?? '' }))
      return undefined
    this.#stayAwake(KEEP_AWAKE.times)
    const masked = withoutControlCodes(masker.mask(question))
    const text = bothEnds(masked, takeTokens(masked, PASSAGE_TOKENS).length)
    const vector = await within(until - Date.now(), this.#ask(text)).catch(() => undefined)
    if (vector === LATE && ++this.#lateInARow >= MOST_LATE) {
      background.problems.report('embeddings', message('lateVectors', { milliseconds }), 'late')
    }
    if (vector === LATE || !vector) return undefined
    this.#lateInARow = 0
    background.problems.clear('late')

    const model = this.#model
    if (vector.length === model?.centre.length && storedModel(db)?.id === model.id)
      return this.#compare(vector, model, text)
    this.#isIdentified = false
    this.schedule()
    return undefined
  }

  #compare(question: number[], model: EmbeddingModel, text: string): QueryVector {
    const { db } = this.#access
    return (workspace) => {
      const scope = workspace === undefined ? undefined : scopeKeys(db, workspace)
      const keys = this.#index.nearest(signsOf(question, model.centre), scope, WEIGHTS.meaning.compared)
      const crowd = vectorsBy(db, 'key', keys)
      const measure = measureAgainst(question, crowd, model.calibrations[languageOf(text)])
      const close = [...measure(crowd)].filter(([, { closeness }]) => closeness > WEIGHTS.meaning.least)
      return {
        nearest: postingsOf(
          db,
          close.map(([key]) => key),
        ),
        meaningsOf: (entries) => measure(vectorsBy(db, 'entry', entries)),
      }
    }
  }
}
