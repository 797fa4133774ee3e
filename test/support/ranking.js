// Invented, model-written histories, each of which one stage of search decides. The wanted entry and its rivals are
// otherwise alike, and days apart so that they do not lift each other.

/** A Wednesday. */
export const NOW = Date.parse('2026-06-17T12:00Z')

const [user, assistant, tool, note] = ['user', 'assistant', 'tool', 'note'].map((role) => (text) => ({ role, text }))
const wanted = (line) => ({ ...line, wanted: true })
/** A note that replaces the note before it. */
const replacing = (line) => ({ ...line, replacing: true })
/** One session. */
const ago = (days, ...lines) => ({ days, lines })
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at))

/**
 * `neutral` has the weights that switch the stage off. A case goes through search, unless it says `recall`. With `among`,
 * only the hits that match compete; the others are there to lend weight.
 */
export const CASES = [
  {
    stage: 'rarity',
    shows: 'a rare word outweighs two common ones',
    neutral: { priorEntries: 1e100 },
    query: 'widget sidebar flicker',
    history: [
      ago(400, wanted(user('Scrolling brings a flicker.'))),
      ...times(30, (at) => ago(380 - 10 * at, user('That widget sits by a sidebar.'))),
    ],
  },
  {
    stage: 'length',
    shows: 'a short entry beats a long one with the same word',
    neutral: { bm25: { b: 0 } },
    query: 'turbine',
    history: [
      ago(30, wanted(user('A loose turbine rattles.'))),
      ago(
        10,
        user(`Visitors saw a turbine. ${'Then came lunch, speeches and a slow walk along the river. '.repeat(12)}`),
      ),
    ],
  },
  {
    stage: 'repeats',
    shows: 'a word counts for more when it is repeated',
    neutral: { bm25: { k1: 0 } },
    query: 'kiln',
    history: [
      ago(30, wanted(user('Load the kiln, seal the kiln, fire the kiln.'))),
      ago(10, user('Sweep the yard, dust the kiln, lock the gate.')),
    ],
  },
  {
    stage: 'identifiers',
    shows: 'an error code outweighs a word',
    neutral: { term: { entity: 1 } },
    query: 'EADDRINUSE watcher',
    history: [ago(30, wanted(user('Startup gave EADDRINUSE.'))), ago(10, user('Somebody killed a watcher.'))],
  },
  {
    stage: 'parts of identifiers',
    shows: 'an identifier finds its words spelled apart',
    neutral: { term: { partOfIdentifier: 0 } },
    query: 'parseLedgerRow',
    history: [ago(30, wanted(user('Nothing can parse a blank ledger row.')))],
  },
  {
    stage: 'generic words',
    shows: 'a word of any request counts for less than the subject',
    neutral: { term: { generic: 1 } },
    query: 'fix carousel',
    history: [ago(30, wanted(user('Swiping jams the carousel.'))), ago(10, user('Plumbers fix leaky taps.'))],
  },
  {
    stage: 'synonyms',
    shows: 'an English term finds its Chinese synonym',
    neutral: { term: { synonym: 0 } },
    query: 'database',
    history: [ago(30, wanted(user('数据库放在法兰克福。')))],
  },
  {
    stage: 'in the period',
    shows: 'the day that was asked about beats the days beside it',
    neutral: { inPeriod: 1 },
    query: 'What broke the crawler on 2026-06-07?',
    history: [ago(10, wanted(user('A redirect broke the crawler.'))), ago(8, user('A huge feed broke the crawler.'))],
  },
  {
    stage: 'near the period',
    shows: 'what was told just after that day beats the rest',
    neutral: { nearPeriod: { boost: 1 } },
    query: 'What broke the crawler on 2026-05-20?',
    history: [ago(26, wanted(user('A redirect broke the crawler.'))), ago(8, user('A huge feed broke the crawler.'))],
  },
  {
    stage: 'neighbours',
    shows: 'a word counts for the message next to it',
    neutral: { neighbour: [0, 0] },
    query: 'greenhouse thermostat',
    history: [
      ago(30, assistant('Next comes the greenhouse.'), wanted(user('A faulty thermostat clicks.'))),
      ago(20, assistant('Rain fell on the greenhouse.')),
      ago(10, user('A new thermostat came boxed.')),
    ],
  },
  {
    stage: 'answered',
    shows: 'a reply has the words of the bare question before it',
    neutral: { answered: 0.45 },
    query: 'Who audits the warehouse scales?',
    among: /Ingrid|Dust/,
    history: [
      ago(30, user('Who audits the warehouse scales?'), wanted(assistant('Ingrid Solberg does, each quarter.'))),
      ago(10, assistant('Dust lay on the scales, and on the floor of the warehouse.')),
    ],
  },
  {
    stage: 'speaker',
    shows: "the user's word beats the assistant's",
    neutral: { source: { assistant: 1 } },
    query: 'linter',
    history: [ago(30, wanted(user('The linter bans tabs.'))), ago(10, assistant('The linter seems slow.'))],
  },
  {
    stage: 'tool output',
    shows: 'speech beats tool output',
    neutral: { source: { tool: 1 } },
    query: 'linter',
    history: [ago(30, wanted(user('The linter bans tabs.'))), ago(10, tool('The linter has exited.'))],
  },
  {
    stage: 'notes',
    shows: 'a note beats a message',
    neutral: { source: { note: 1 } },
    query: 'linter',
    history: [ago(30, wanted(note('The linter bans tabs.'))), ago(10, user('The linter seems slow.'))],
  },
  {
    stage: 'assistant when asked',
    shows: 'the assistant comes first when its words are asked for',
    neutral: { assistantWhenAsked: 0.45 },
    query: 'What did you suggest for the sluggish carousel?',
    history: [
      ago(30, wanted(assistant('Lazy images cure a sluggish carousel.'))),
      ago(
        10,
        user('Shoppers on older tablets give up when they meet that sluggish carousel, and leave for another store.'),
      ),
    ],
  },
  {
    stage: 'uninformative',
    shows: 'a statement beats a bare question',
    neutral: { uninformative: 1 },
    query: 'spare projector',
    history: [
      ago(30, wanted(user('The spare projector stands behind reception, under a grey cloth.'))),
      ago(10, user('Where is the spare projector?')),
    ],
  },
  {
    stage: 'adjacent pair',
    shows: 'words side by side beat the same words apart',
    neutral: { adjacentPair: 0 },
    query: 'circuit breaker',
    history: [
      ago(30, wanted(user('Heavy rain tripped a circuit breaker.'))),
      ago(10, user('One tall breaker soaked a race circuit.')),
    ],
  },
  {
    stage: 'rule',
    shows: 'a rule beats a remark',
    neutral: { form: { rule: 1 } },
    query: 'semicolons',
    history: [
      ago(30, wanted(user('Never end a statement with semicolons, whatever the formatter wants.'))),
      ago(10, user('Those semicolons look odd.')),
    ],
  },
  {
    stage: 'answer type',
    shows: 'a question for a figure prefers an entry with one',
    neutral: { form: { answerType: 1 } },
    query: 'How many pallets fit the van?',
    history: [ago(30, wanted(user('Only 14 pallets fit the van.'))), ago(10, user('Blue pallets fit the van.'))],
  },
  {
    stage: 'opens on topic',
    shows: 'an entry that opens with the subject beats one that mentions it',
    neutral: { form: { opensOnTopic: 1 } },
    query: 'compost',
    history: [ago(30, wanted(user('Compost needs turning.'))), ago(10, user('Foxes dig up compost.'))],
  },
  {
    stage: 'first person',
    shows: 'what the user says of themselves beats hearsay',
    neutral: { form: { firstPerson: 1 } },
    query: 'cello',
    history: [ago(30, wanted(user('I practise cello daily.'))), ago(10, user('Buskers play cello here.'))],
  },
  {
    stage: 'superseded',
    shows: 'a replaced note falls behind its successor',
    neutral: { form: { superseded: 1 } },
    query: 'courier',
    history: [
      ago(30, note('The courier is Hartwell.')),
      ago(10, wanted(replacing(note('The courier is Brindlewood from here on, after some late parcels.')))),
    ],
  },
  {
    stage: 'association',
    shows: 'a hit is lifted by the rare words that it shares with a better one',
    neutral: { association: { power: 0 } },
    query: 'handset battery',
    among: /battery/,
    history: [
      ago(50, user('That handset is a Zephyr Quartz Ultra, a handset for hikers.')),
      ago(30, wanted(user('A Zephyr Quartz Ultra battery lasts ages.'))),
      ago(10, user('A kitchen smoke alarm battery beeps twice.')),
    ],
  },
  {
    stage: 'same day',
    shows: 'a hit is lifted by the others of its day',
    neutral: { sameDay: { power: 0 } },
    query: 'regatta catering',
    among: /catering/,
    history: [
      ago(30.03, user('Fog delayed the regatta.')),
      ago(30.02, user('Nine crews joined a regatta.')),
      ago(30.01, user('Oslo led that regatta.')),
      ago(30, wanted(user('Lund handled the catering.'))),
      ago(10, user('Moss botched the catering.')),
    ],
  },
  {
    stage: 'preamble',
    shows: 'the question outweighs what leads up to it',
    neutral: { term: { preamble: 1 } },
    query: 'The plumber and the roofer have left. Where is the ladder?',
    history: [
      ago(30, wanted(user('Ann has the ladder.'))),
      ago(10, user('Neighbours praise a roofer, whose brother happens to be a fine plumber.')),
    ],
  },
  {
    stage: 'borrowed',
    shows: 'a follow-up takes its subject from the message before it',
    neutral: { term: { borrowed: 0 } },
    query: 'And its quota?',
    recall: true,
    history: [
      ago(30, wanted(user('A quota of nine jobs binds the billing daemon.'))),
      ago(10, user('A quota of five jobs binds the photo resizer.')),
      ago(0.002, user('Who owns the billing daemon?')),
    ],
  },
  {
    stage: 'conjunction',
    shows: 'an old entry of common words is found where they occur together',
    neutral: { fetch: { conjunction: 0 } },
    query: 'widget sidebar',
    history: [
      ago(60, wanted(user('That widget hides the sidebar.'))),
      // More of each word than `fetch.perTerm`.
      ago(10, ...times(8400, (at) => assistant(at % 2 ? 'Moved a widget.' : 'Moved a sidebar.'))),
    ],
  },
  {
    stage: 'meaning',
    shows: 'an answer with no word of the question beats a stray match',
    neutral: { meaning: { weight: 0 } },
    query: 'What animal shares my flat?',
    topics: [/beagle|animal/],
    history: [
      ago(30, wanted(user('Biscuit the beagle joined our family.'))),
      ago(10, assistant('That tyre looks flat.')),
    ],
  },
]
