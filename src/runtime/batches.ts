const BATCH = { items: 200, chars: 200_000 }

/** Groups small enough that one transaction holds the lock, and the thread, for some tens of milliseconds. */
export async function* inBatches<Item>(
  items: Iterable<Item> | AsyncIterable<Item>,
  charsOf: (item: Item) => number,
): AsyncGenerator<Item[]> {
  let batch: Item[] = []
  let chars = 0
  for await (const item of items) {
    batch.push(item)
    chars += charsOf(item)
    if (batch.length < BATCH.items && chars < BATCH.chars) continue
    yield batch
    batch = []
    chars = 0
  }
  if (batch.length > 0) yield batch
}
