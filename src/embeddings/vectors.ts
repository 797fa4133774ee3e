// Vector arithmetic: compact storage, a coarse index of signs, and a scale on which all models agree.
import type { Span } from '../model/entry.ts'
import { uniqueBy } from '../model/lists.ts'
import type { Meaning } from '../search/sources.ts'
import { WEIGHTS } from '../search/weights.ts'

export type Vector = ArrayLike<number>

export function cosine(a: Vector, b: Vector): number {
  let dot = 0
  let aa = 0
  let bb = 0
  for (let at = 0; at < a.length; at++) {
    dot += a[at]! * b[at]!
    aa += a[at]! ** 2
    bb += b[at]! ** 2
  }
  return dot / Math.sqrt(aa * bb) || 0
}

export function normalised(vector: number[]): number[] {
  const length = Math.hypot(...vector)
  return vector.map((value) => value / length)
}

/** One byte a dimension. The scale is dropped, since a cosine does not need it. */
export function quantised(vector: number[]): Int8Array {
  const largest = Math.max(...vector.map(Math.abs))
  return Int8Array.from(vector, (value) => Math.round((127 * value) / largest))
}

/** One bit a dimension: which side of `centre` it is on. Without the centre, some models' bits would all be alike. */
export function signsOf(vector: number[], centre: number[]): Int32Array {
  const words = new Int32Array(Math.ceil(vector.length / 32))
  for (const [at, value] of vector.entries()) if (value > centre[at]!) words[at >> 5]! |= 1 << (at & 31)
  return words
}

function bitCount(word: number): number {
  word -= (word >>> 1) & 0x55555555
  word = (word & 0x33333333) + ((word >>> 2) & 0x33333333)
  return Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24
}

/** Rows of a vector's key, its workspace and its signs, in blocks of memory. Scanning them all takes milliseconds. */
export class SignIndex {
  readonly #blocks: Int32Array[] = []
  lastKey = 0

  add(rows: { key: number; workspace: number; signs: Int32Array }[]): void {
    if (rows.length === 0) return
    this.#blocks.push(Int32Array.from(rows.flatMap(({ key, workspace, signs }) => [key, workspace, ...signs])))
    this.lastKey = rows.at(-1)!.key
  }

  /** Keys of the `count` vectors whose signs differ least, among those of some folders or of all. */
  nearest(signs: Int32Array, folders: Set<number> | undefined, count: number): number[] {
    const byDistance: number[][] = Array.from({ length: 32 * signs.length + 1 }, () => [])
    let furthest = byDistance.length - 1
    let kept = 0
    for (const block of this.#blocks) {
      for (let row = 0; row < block.length; row += 2 + signs.length) {
        if (folders && !folders.has(block[row + 1]!)) continue
        let distance = 0
        for (let at = 0; at < signs.length; at++) distance += bitCount(block[row + 2 + at]! ^ signs[at]!)
        if (distance > furthest) continue
        byDistance[distance]!.push(block[row]!)
        kept++
        while (kept - byDistance[furthest]!.length >= count) kept -= byDistance[furthest--]!.length
      }
    }
    return byDistance.flat().slice(0, count)
  }
}

/** One model's similarities, measured on the same few sentences as every other's. */
export interface Calibration {
  /** The typical cosine of a question with an unrelated statement, and with its answer. */
  unrelated: number
  related: number
  centre: number[]
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length

/** Takes the vectors of some questions and of their answers, in the same order. */
export function calibrate(questions: number[][], answers: number[][]): Calibration {
  const all = [...questions, ...answers]
  return {
    related: mean(questions.map((question, at) => cosine(question, answers[at]!))),
    unrelated: mean(
      questions.flatMap((question, at) => answers.toSpliced(at, 1).map((answer) => cosine(question, answer))),
    ),
    centre: all[0]!.map((_, at) => mean(all.map((vector) => vector[at]!))),
  }
}

/** Under this gap, relative to the room above `unrelated`, the model does not understand the language. */
const LEAST_GAP = 0.12

/** About 0 for unrelated texts and 1 for a plain answer, whatever the model. */
function closenessOf(similarity: number, { unrelated, related }: Calibration): number {
  return related - unrelated > LEAST_GAP * (1 - unrelated) ? (similarity - unrelated) / (related - unrelated) : 0
}

type Embedded = Span & { key: number; vector: Vector }

/**
 * Makes a measure that gives each entry's closest passage by its key, the closest first. `crowd` is the passages around the
 * question: one that resembles all of them, as a greeting with a name in it does, stands out less than its cosine says.
 */
export function measureAgainst(
  question: number[],
  crowd: Embedded[],
  calibration: Calibration,
): (passages: Embedded[]) => Map<number, Meaning> {
  const middle = new Float64Array(question.length)
  for (const { vector } of crowd) for (let at = 0; at < middle.length; at++) middle[at]! += vector[at]!
  const usual = crowd.length > 0 ? mean(crowd.map(({ vector }) => cosine(middle, vector))) : 0
  const discount = (WEIGHTS.meaning.crowding * crowd.length) / WEIGHTS.meaning.compared
  return (passages) => {
    const measured = passages.map(({ key, start, end, vector }) => {
      const similarity = cosine(question, vector) - discount * (cosine(middle, vector) - usual)
      return { key, span: { start, end }, closeness: closenessOf(similarity, calibration) }
    })
    measured.sort((a, b) => b.closeness - a.closeness)
    return new Map(uniqueBy(measured, ({ key }) => key).map((best) => [best.key, best]))
  }
}
