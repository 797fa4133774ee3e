/** Groups small enough that one transaction holds the lock, and the thread, for some tens of milliseconds. */
export declare function inBatches<Item>(items: Iterable<Item> | AsyncIterable<Item>, charsOf: (item: Item) => number): AsyncGenerator<Item[]>;
