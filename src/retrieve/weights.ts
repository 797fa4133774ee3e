/** Every tuned number of retrieval. `docs/benchmarks.md` says what each stage is worth. */
export const WEIGHTS = {
  /** A question's terms, against 1 for an ordinary word. */
  term: {
    entity: 1.3,
    partOfIdentifier: 0.5,
    generic: 0.3,
    /** Two Han characters that straddle the segmenter's words, as unknown names do. */
    bridge: 0.5,
    character: 0.25,
    borrowed: 0.6,
    synonym: 0.7,
  },

  /** The work that one question may cause, whatever the size of the store. */
  fetch: { terms: 160, postings: 40_000, perTerm: 4000, conjunction: 300, inPeriod: 4000 },
  shortlist: { seeds: 60, read: 40, chars: 3000 },

  bm25: { k1: 0.8, b: 0.6, typicalTokens: 50 },
  /** Unrelated entries assumed beside the real ones, so that words are rare in a new store too. */
  priorEntries: 50,

  source: { user: 1, note: 1.15, assistant: 0.55, tool: 0.35 },
  assistantWhenAsked: 1.1,
  hollow: 0.4,
  /** What a term counts for when it is one or two messages away. */
  neighbour: [0.45, 0.3],
  neighbourMinutes: 15,
  adjacentPair: 0.25,
  inPeriod: 2,
  /** The share of a search's page that other workspaces may take, when this one comes first. */
  roomForOtherWorkspaces: 0.4,

  /** How many of the best hits are asked whether to speak, and how many may bring their scene. */
  judged: 3,
  scenes: 2,

  /** Log odds that a hit is worth showing. */
  confidence: { bias: -6, coverage: 6, substance: 2, novelty: -3, entity: 3, asks: 1, ownPast: 1 },

  /** A hit is shown only if it scores this share of the best. */
  shareOfBest: 0.4,
  excerptTokens: { whole: 50, best: 70, other: 32 },
}
