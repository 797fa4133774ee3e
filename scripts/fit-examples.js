// Plays data sets through the real store and search, and notes the signals of each turn with what it needed.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { resolveConfig } from '../lib/config.ts'
import { startCore, stopCore } from '../src/api/core.ts'
import { OPERATIONS } from '../src/api/operations.ts'
import { newContext } from '../src/blocks/context.ts'
import { askedIn } from '../src/blocks/recall.ts'
import { fitOf } from '../src/search/coverage.ts'
import { rankSentences } from '../src/search/sentences.ts'
import { turnSignals } from '../src/search/signals.ts'
import { keyOfId } from '../src/store/entries.ts'
import { searchFor } from '../src/text/phrase.ts'
import { readJsonLines } from '../test/support/json-lines.js'
import { quotesOneOf, shinglesOf } from '../test/support/quotes.js'
import { BACKGROUND, GO_AHEADS, SCENARIOS, SMALL_TALK, UNRELATED_TASKS } from '../test/support/scenarios.js'

const DAY = 86_400_000
const WORKSPACE = '/fit'

/** Gives `use` a way to record, and a way to ask that adds an example. */
async function withStore(examples, use) {
  const dataDir = mkdtempSync(join(tmpdir(), 'memory-fit-'))
  const core = await startCore(resolveConfig({ dataDir }), {})
  let count = 0
  const record = (id, messages) => OPERATIONS.record.run(core, [{ id, workspace: WORKSPACE }, messages])
  const talk = (texts, time, id = `talk-${count++}`) =>
    record(
      id,
      texts.map((text, at) => ({
        id: `said-${count++}`,
        role: at % 2 ? 'assistant' : 'user',
        text,
        time: time + at * 1000,
      })),
    )

  /** `labelOf` says what a sentence is worth: above 0 if it was needed. */
  function ask(example, message, { now, previous, session, ids = [] }, labelOf) {
    core.indexer.catchUp(Infinity)
    const context = {
      ...newContext(core, { workspace: WORKSPACE, now, timeZone: 'UTC' }, message),
      session: session && { id: session },
      inContext: new Set(ids.flatMap((id) => keyOfId(core.db, id) ?? [])),
    }
    const asked = askedIn(context, message, previous)
    const { ranking, history, turn } = searchFor(context, asked)
    if (asked.query.intent !== 'topic' || ranking.hits.length === 0) return
    const need = example.kind === 'question' ? 'fact' : 'work'
    const sentences = labelOf ? rankSentences(need, ranking, history) : []
    examples.push({
      ...example,
      message: message.slice(0, 100),
      found: example.isFound?.(ranking.hits.slice(0, 5)),
      signals: turnSignals(ranking, turn),
      novelty: fitOf(ranking.hits[0], ranking.matched).novelty,
      sentences: sentences.map((sentence) => ({ signals: sentence.signals, label: labelOf(sentence) })),
    })
  }

  await use({ record, talk, ask })
  await stopCore(core)
  rmSync(dataDir, { recursive: true })
}

/** Questions about a store's own history and about another's, small talk, and unrelated tasks. */
export async function chatExamples(folder) {
  const examples = []
  const probes = JSON.parse(readFileSync(join(folder, 'probes.json'), 'utf8'))
  const sets = readdirSync(folder)
    .filter((file) => file.endsWith('.jsonl.gz'))
    .map((file) => ({
      set: file.split('.')[0],
      language: file.includes('-zh.') ? 'zh' : 'en',
      stores: readJsonLines(join(folder, file)),
    }))
  for (const { set, language, stores } of sets) {
    const foreign = sets
      .filter((other) => other.set !== set && other.language === language)
      .flatMap((other) => other.stores.flatMap(({ questions }) => questions))
    for (const [number, { sessions, questions }] of stores.entries()) {
      await withStore(examples, async ({ record, ask }) => {
        for (const { id, time, messages } of sessions) {
          const said = messages.map(({ speaker, ...message }, at) => ({
            ...message,
            ...(speaker && { role: 'user', text: `${speaker}: ${message.text}` }),
            id: String(message.id),
            time: Date.parse(time) + at * 1000,
          }))
          await record(String(id), said)
        }
        for (const { text, time, evidence, answer } of questions) {
          const isFound = (hits) => hits.some(({ entry }) => evidence.map(String).includes(entry.id))
          const hasAnswer = (said) => !!answer && said.toLowerCase().includes(answer.toLowerCase())
          // Where the answer is not there word for word, the evidence's best match stands for it.
          const labelOf = ({ message: { entry }, text: sentence, signals }) =>
            +(isFound([{ entry }]) && (hasAnswer(entry.text) ? hasAnswer(sentence) : signals.overlapInMessage === 1))
          ask({ set, kind: 'question', isFound }, text, { now: Date.parse(time) }, labelOf)
        }
        const at = { now: Date.parse(questions[0].time) }
        for (let count = 0; count < 400 / stores.length; count++)
          ask({ set, kind: 'foreign' }, foreign[((number * 400 + count) * 613) % foreign.length].text, at)
        for (const kind of ['smalltalk', 'tasks']) {
          const some = probes[language][kind].filter((_, place) => stores.length < 20 || (place + number) % 5 === 0)
          for (const text of some) ask({ set, kind }, text, at)
        }
      })
    }
  }
  return examples
}

const FACTS = SCENARIOS.filter(([kind]) => kind !== 'date' && kind !== 'back-reference')

/** Real projects, turn by turn; and then our own facts and small talk among that work, at the start of a session and in it. */
export async function projectExamples(files) {
  const examples = []
  for (const [number, { id: set, sessions, needs, quiet }] of files.map((file) => readJsonLines(file)[0]).entries()) {
    await withStore(examples, async ({ record, talk, ask }) => {
      const speech = (messages) => messages.flatMap(({ id, role }) => (role === 'tool' ? [] : [id]))
      for (const { id: session, messages } of sessions) {
        let [recorded, previous] = [0, undefined]
        for (const [at, { id, role, text, time: now }] of messages.entries()) {
          if (role !== 'user') continue
          await record(session, messages.slice(recorded, at))
          const own = needs.filter(({ turn }) => turn === id)
          const outcomes = own.filter(({ kind }) => kind !== 'rule').flatMap(({ evidence }) => evidence)
          const isNeeded = quotesOneOf(outcomes)
          const labelOf = ({ text }) => +isNeeded(shinglesOf(text))
          const kind = outcomes.length > 0 ? 'outcome' : own.length > 0 ? 'rule' : quiet.includes(id) ? 'quiet' : 'turn'
          ask(
            { set, kind },
            text,
            { now, previous, session, ids: speech(messages.slice(0, at)) },
            kind === 'outcome' ? labelOf : undefined,
          )
          ;[recorded, previous] = [at, text]
        }
        await record(session, messages.slice(recorded))
      }

      const now = sessions.at(-1).messages.at(-1).time + DAY / 24
      const placesFor = (at) => {
        const { id, messages } = sessions[(at * 7) % sessions.length]
        return [{ now }, { now, session: id, ids: speech(messages).slice(0, 60) }]
      }
      for (const [at, [, turns, question]] of FACTS.entries()) {
        if ((at + number) % 2) continue
        for (const [days, ...texts] of turns) await talk(texts, now - days * DAY)
        for (const place of placesFor(at)) ask({ set: 'among work', kind: 'question' }, question, place)
      }
      for (const [at, text] of SMALL_TALK.entries())
        for (const place of placesFor(at)) ask({ set: 'among work', kind: 'smalltalk' }, text, place)
    })
  }
  return examples
}

/** Bug reports that need the decision of one earlier chat, with that chat in the store and without. */
export async function decisionExamples(file) {
  const examples = []
  const [{ decoys, tasks }] = readJsonLines(file)
  const now = 1000 * DAY * 20
  const wordsOf = (text) =>
    new Set(
      text
        .toLowerCase()
        .match(/[a-z]{4,}|\d+/g)
        ?.map((word) => word.slice(0, 6)),
    )
  const load = async (record, chats) => {
    const dated = [
      ...decoys.map((chat, at) => [`decoy-${at}`, chat, 5 + at / 2]),
      ...chats.map((chat, at) => [`chat-${at}`, chat, 50 - 20 * at]),
    ]
    for (const [id, chat, days] of dated.sort((a, b) => b[2] - a[2]))
      await record(
        id,
        chat.map((message, at) => ({ ...message, id: `${id}/${at}`, time: now - days * DAY + at * 60_000 })),
      )
  }
  for (const { request, decision, chats } of tasks) {
    const wanted = wordsOf(decision).difference(wordsOf(request))
    const labelOf = ({ message, text }) =>
      message.entry.session.startsWith('chat-') ? wanted.intersection(wordsOf(text)).size : 0
    await withStore(examples, async ({ record, ask }) => {
      await load(record, chats)
      if (chats.length > 0) ask({ set: 'decisions', kind: 'decision' }, request, { now }, labelOf)
    })
  }
  await withStore(examples, async ({ record, ask }) => {
    await load(record, [])
    for (const { request } of tasks) ask({ set: 'decisions', kind: 'absent' }, request, { now })
  })
  return examples
}

/** A session that has just begun on something else. */
async function inSession(record, now) {
  const previous = 'The tooltip flickers on hover.'
  const messages = [previous, 'A delay before it hides would stop that.'].map((text, at) => ({
    id: `here-${at}`,
    role: at ? 'assistant' : 'user',
    text,
    time: now - 9000 + at,
  }))
  await record('here', messages)
  return { now, previous, session: 'here', ids: messages.map(({ id }) => id) }
}

/** Our own scenarios, in the stores of a few messages that every user starts with. */
export async function newStoreExamples() {
  const examples = []
  const now = 1000 * DAY * 20
  const addBackground = async (talk) => {
    for (const [at, turn] of BACKGROUND.entries())
      await talk(turn, now - (60 - (at >> 2)) * DAY + at * 120_000, `other-${at >> 2}`)
  }
  for (const hasBackground of [false, true]) {
    for (const [, turns, question] of SCENARIOS) {
      await withStore(examples, async ({ record, talk, ask }) => {
        if (hasBackground) await addBackground(talk)
        for (const [days, ...texts] of turns) await talk(texts, now - days * DAY)
        ask({ set: 'new store', kind: 'question' }, question, { now })
        if (hasBackground) ask({ set: 'new store', kind: 'question' }, question, await inSession(record, now))
      })
    }
  }
  await withStore(examples, async ({ record, talk, ask }) => {
    await addBackground(talk)
    for (const [at, [text, rest]] of GO_AHEADS.entries())
      await talk([text + rest, 'That is done.'], now - (at + 2) * DAY)
    const place = await inSession(record, now)
    for (const [text] of GO_AHEADS) ask({ set: 'new store', kind: 'go-ahead' }, text, place)
  })
  await withStore(examples, async ({ talk, ask }) => {
    await addBackground(talk)
    for (const text of SMALL_TALK) ask({ set: 'new store', kind: 'smalltalk' }, text, { now })
    for (const text of UNRELATED_TASKS) ask({ set: 'new store', kind: 'tasks' }, text, { now })
  })
  return examples
}
