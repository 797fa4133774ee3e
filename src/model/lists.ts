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
