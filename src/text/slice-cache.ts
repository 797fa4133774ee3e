const SLOTS = 2 ** 17
const LONGEST = 40

/**
 * Remembers a function of short stretches of text, one to a slot. A Map would need each stretch as a string, and
 * making and hashing those took most of the time of tokenising.
 */
export function cachedBySlice<Value>(
  compute: (slice: string) => Value,
): (text: string, start: number, end: number) => Value {
  const slices = Array<string | undefined>(SLOTS)
  const values = Array<Value | undefined>(SLOTS)
  return (text, start, end) => {
    // A run of Chinese is rarely met twice.
    if (end - start > LONGEST || text.charCodeAt(start) > 0x2e80) return compute(text.slice(start, end))
    let hash = 0
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1)
    const slot = (hash >>> 8) % SLOTS
    const known = slices[slot] ?? ''
    let same = 0
    if (known.length === end - start)
      while (same < known.length && known.charCodeAt(same) === text.charCodeAt(start + same)) same++
    if (same > 0 && same === end - start) return values[slot]!
    // A copy, because a slice would keep the whole message that it came from alive.
    slices[slot] = JSON.parse(JSON.stringify(text.slice(start, end)))
    return (values[slot] = compute(slices[slot]!))
  }
}
