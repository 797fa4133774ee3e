// Scores of many postings at once. A question has thousands, so they are merged as sorted arrays and not kept in a Map.
import type { Posting } from '../model/posting.ts'

export interface Scores {
  /** Highest first. */
  postings: Float64Array
  values: Float64Array
}

export const scoredAlike = (postings: Posting[], value: number): Scores => ({
  postings: new Float64Array(postings),
  values: new Float64Array(postings.length).fill(value),
})

function sumOfTwo(a: Scores, b: Scores): Scores {
  const size = a.values.length + b.values.length
  const postings = new Float64Array(size)
  const values = new Float64Array(size)
  let count = 0
  for (let i = 0, j = 0; i + j < size; count++) {
    const left = i < a.values.length ? a.postings[i]! : -1
    const right = j < b.values.length ? b.postings[j]! : -1
    postings[count] = left > right ? left : right
    values[count] = (left >= right ? a.values[i++]! : 0) + (right >= left ? b.values[j++]! : 0)
  }
  return { postings: postings.subarray(0, count), values: values.subarray(0, count) }
}

export function sumOf(lists: Scores[]): Scores {
  if (lists.length <= 1) return lists[0] ?? scoredAlike([], 0)
  const half = lists.length >> 1
  return sumOfTwo(sumOf(lists.slice(0, half)), sumOf(lists.slice(half)))
}

/** Those above zero, the best first; and among equals the highest. */
export function bestOf({ postings, values }: Scores, count: number): Posting[] {
  const leaders: number[] = []
  let least = 0
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!
    if (value <= least) continue
    let place = leaders.length
    while (place > 0 && values[leaders[place - 1]!]! < value) place--
    leaders.splice(place, 0, at)
    if (leaders.length > count) leaders.pop()
    if (leaders.length === count) least = values[leaders.at(-1)!]!
  }
  return leaders.map((at) => postings[at]!)
}
