/** Adds an item to the list that a key has, or starts one. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key)
  if (list) list.push(item)
  else lists.set(key, [item])
}

/** One after another, each read only as far as is needed. */
export function* concat<Item>(...lists: Iterable<Item>[]): Generator<Item> {
  for (const list of lists) yield* list
}

/** Unlike `take`, it leaves the rest to be read. */
export function nextFew<Item>(items: Iterator<Item>, count: number): Item[] {
  const few: Item[] = []
  while (few.length < count) {
    const { done, value } = items.next()
    if (done) break
    few.push(value)
  }
  return few
}

export function* chunked<Item>(items: Item[], size: number): Generator<Item[]> {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size)
}

/** The first item of each key, in order. */
export const uniqueBy = <Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] =>
  Array.from(Map.groupBy(items, keyOf).values(), ([first]) => first!)
