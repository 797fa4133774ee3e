/** How recall chooses its lines for what came of earlier work. */
const OUTCOMES = {
  /** So many hits bring their exchanges. */
  widened: 40,
  /** So many of the best sessions bring the end of their hit's run, and so many of the latest their own end. */
  runs: 2,
  lastSessions: 3,
  /** How much of a hit is read. */
  chars: 2500,
  /** A message of up to `whole` tokens is quoted whole, and a longer one in pieces of at least `piece`. */
  whole: 50,
  piece: 0,
  /** In log odds: how far below the best a sentence may be, and what it loses for being of an answered request. */
  floor: 3.5,
  answered: 3,
  /** The matter is not new if more of its best sentences have been shown. */
  mostShown: 2,
  /** So many lines bring the other half of their exchange. */
  withPartners: 3,
}

/** Every number of retrieval that was tuned by trial; those of `fitted.ts` were fitted. */
export const WEIGHTS = {
  /** A question's terms, against 1 for an ordinary word. */
  term: {
    entity: 1.3,
    partOfIdentifier: 0.5,
    generic: 0.5,
    /** Two Han characters that straddle the segmenter's words, as unknown names do. */
    bridge: 0.5,
    unknownWord: 0.8,
    loneCharacter: 0.4,
    character: 0.25,
    /** In a sentence that only leads up to the question. */
    preamble: 0.45,
    borrowed: 0.6,
    synonym: 0.7,
  },

  /** The work that one question may cause, whatever the size of the store. */
  fetch: { terms: 160, postings: 24_000, perTerm: 4000, conjunction: 300, inPeriod: 4000 },
  shortlist: { seeds: 50, read: 50, chars: 3000 },

  bm25: { k1: 0.8, b: 0.6, typicalTokens: 50 },
  /** Unrelated entries assumed beside the real ones, so that words are rare in a new store too. */
  priorEntries: 50,

  source: { user: 1, note: 1.15, assistant: 0.45, tool: 0.35 },
  assistantWhenAsked: 1.1,
  /** For seeming to be small talk, a bare question or "I don't know". */
  uninformative: 0.4,
  /** What a term counts for when it is one or two messages away. */
  neighbour: [0.45, 0.3],
  /** The same, for the reply to a bare question. */
  answered: 0.9,
  neighbourMinutes: 15,
  adjacentPair: 0.25,
  inPeriod: 3,
  /** Things are planned the day before, and told of in the days after. */
  nearPeriod: { boost: 1.8, daysBefore: 1, daysAfter: 3 },
  /** What an entry's wording is worth: it lays down a rule, has the figure or date asked for, and so on. */
  form: { rule: 2, answerType: 1.4, opensOnTopic: 1.25, firstPerson: 1.12, superseded: 0.75 },
  association: { leaders: 3, rare: 6, tokens: 48, power: 0.3, firm: 1.5 },
  /** Closeness is 0 for unrelated texts and 1 for a plain answer; see `embeddings/vectors.ts`. */
  meaning: {
    compared: 300,
    candidates: 40,
    least: 0.25,
    telling: 0.5,
    weight: 1.1,
    lengthPower: 0.1,
    /** The share of the query that a sentence gains by being in its message's closest passage. */
    passage: 0.1,
    /** How much of a passage's likeness to the whole crowd is taken off. */
    crowding: 0.4,
    /** How far a message is drawn towards the closeness of the one before it. */
    answered: 0.6,
    /** Log odds of speaking for each unit of closeness past `close`, and past the twentieth closest by `overCrowd`. */
    odds: 3,
    close: 0.8,
    overCrowd: 0.2,
    /** The lead over the third closest that is enough without a word. */
    alone: 0.5,
  },
  /** For another branch than the asking session's, and again for another subfolder. */
  elsewhere: 0.7,
  sameDay: { leaders: 10, power: 0.2 },

  exchanges: { longestRun: 10, pauseMinutes: 60, lastExchanges: 3, ages: 64 },
  /** Of the `searched` best facts, recall gives those with a score of `alone`, or of `beside` where it speaks anyway. */
  facts: { searched: 30, quoted: 8, alone: 2.5, beside: 0.6 },
  /** The confidence that recall needs. Related work must clear more in a session that has had a brief. */
  confidence: { usual: 0.5, besideBrief: 0.765 },
  /** Shares of the brief's budget, and the score that a fact needs to bear on the first message. */
  brief: { leadingShare: 0.5, bearingShare: 0.3, leastBearing: 0.4 },
  band: { lastSessions: 3, earlierEndings: 2, tokens: { request: 30, ending: 80, earlierEnding: 50 } },

  /** An identifier that no more entries than this have is reason enough to speak. */
  rareIdentifier: 4,

  /** The share of the best score that a hit needs: `most` when the best matches in full, falling fast as it matches less. */
  shareOfBest: { least: 0.2, most: 0.45, steepness: 4, uninformative: 0.9 },
  needs: {
    fact: {
      ...OUTCOMES,
      widened: 16,
      runs: 0,
      lastSessions: 0,
      chars: 20_000,
      whole: 60,
      piece: 25,
      floor: 5,
      answered: 0,
      mostShown: Infinity,
    },
    matter: OUTCOMES,
    work: OUTCOMES,
  },
  /** Lengths are in tokens. Of the `considered` best, the first `judged` tell whether a matter is new. */
  sentences: { shortest: 4, longest: 70, partnerChars: 2500, requestTokens: 12, considered: 60, judged: 10 },
}
