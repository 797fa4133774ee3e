// Chooses what a model reads next, and keeps it within the day's tokens.
import { FACT_ANSWER_TOKENS } from '../config.ts'
import type { FactBatch, Statement } from '../model.ts'
import { isOnRecord } from '../policy/restrictions.ts'
import { visibleByKey } from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { latestEntries } from '../store/entries.ts'
import { exchangeAround } from '../store/exchanges.ts'
import { claimRequests, markExtracted, type Waiting, waitingRequests } from '../store/extraction.ts'
import { findSession } from '../store/sessions.ts'
import { defuse } from '../text/defuse.ts'
import { estimateTokens } from '../text/estimate.ts'
import { bothEnds } from '../text/fold.ts'
import { isSmallTalk } from '../text/words.ts'
import { EXTRACTION_PROMPT } from '../wording/extraction.ts'
import { type FactAccess, spend, spendingOf } from './spending.ts'

const MOST = { exchanges: 12, tokens: 4000, page: 500 }
const CHARS = { request: 1600, reply: 2400 }
/** How long after a reply a session counts as quiet; and after anything else, since its turn may still be running. */
const QUIET_MS = { replied: 40_000, otherwise: 3_600_000 }
/** Another process leaves a batch alone for this long, and takes it over after a crash. */
const CLAIM_MS = 300_000

function isReady(db: Db, id: string, now: number): boolean {
  const [last] = latestEntries(db, { session: id }, 1)
  const quiet = last!.source === 'assistant' ? QUIET_MS.replied : QUIET_MS.otherwise
  return Math.abs(now - last!.time) >= quiet && isOnRecord(db, findSession(db, id)!)
}

/** Newest first, of the sessions that are quiet and on the record. */
async function* readyRequests({ db, background }: FactAccess, now: number): AsyncGenerator<Waiting> {
  const readiness = new Map<string, boolean>()
  let before = { time: Number.MAX_SAFE_INTEGER, key: 0 }
  for (let page; (page = waitingRequests(db, now, before, MOST.page)).length > 0; before = page.at(-1)!) {
    for (const { session } of page) if (!readiness.has(session)) readiness.set(session, isReady(db, session, now))
    yield* page.filter(({ session }) => readiness.get(session))
    await background.yield()
  }
}

function lineOf({ ref, time, source, text }: Statement): string {
  // Masked before it is cut, or half of a secret would no longer be known for one.
  const sent = bothEnds(defuse(bothEnds(text, 20_000)), source === 'user' ? CHARS.request : CHARS.reply)
  return JSON.stringify({ ref, date: new Date(time).toISOString().slice(0, 10), role: source, text: sent })
}

const promptOf = (messages: Statement[]): string => messages.map(lineOf).join('\n')

const costOf = (prompt: string): number => Math.ceil(estimateTokens(EXTRACTION_PROMPT + prompt))

/** The request and its closing reply; nothing while the request, or part of either, is withheld. */
function messagesOf(db: Db, key: number, now: number): Statement[] {
  const messages = visibleByKey(db, { audience: 'block', now }, [key, exchangeAround(db, key)?.closing ?? 0])
  return messages[0]?.key === key && messages.every(({ withheld }) => !withheld) ? messages : []
}

/** Exchanges of one session, so that no fact can carry words from one workspace to another. */
async function chooseExchanges(access: FactAccess, now: number): Promise<{ chosen: Statement[][]; empty: number[] }> {
  const [chosen, empty]: [Statement[][], number[]] = [[], []]
  let tokens = 0
  for await (const { key, session } of readyRequests(access, now)) {
    if (chosen.length > 0 && session !== chosen[0]![0]!.session) break
    const messages = messagesOf(access.db, key, now)
    if (messages.length === 0) continue
    if (messages.every(({ text }) => isSmallTalk(text))) {
      empty.push(key)
      continue
    }
    tokens += estimateTokens(messages.map(lineOf).join())
    if (chosen.length > 0 && (tokens > MOST.tokens || chosen.length === MOST.exchanges)) break
    chosen.unshift(messages)
  }
  return { chosen, empty }
}

/** Claims the batch and counts its prompt as spent. Null if nothing waits, or if the day's tokens would not cover it. */
export async function nextFactBatch(access: FactAccess): Promise<FactBatch | null> {
  const { db, config } = access
  const now = Date.now()
  const { chosen, empty } = await chooseExchanges(access, now)
  if (empty.length > 0) await db.writeUnsynced(() => markExtracted(db, empty))
  const keys = chosen.map(([request]) => request!.key)
  const isAffordable = (tokens: number): boolean =>
    spendingOf(db).today + tokens + FACT_ANSWER_TOKENS <= config.factTokensPerDay
  if (keys.length === 0 || !isAffordable(costOf(promptOf(chosen.flat())))) return null

  return db.writeUnsynced(() => {
    // Read again under the lock, since a mark, a pause or another process may have come between.
    const claimed = claimRequests(db, isReady(db, chosen[0]![0]!.session!, now) ? keys : [], now, now + CLAIM_MS)
    const messages = keys.filter((key) => claimed.includes(key)).flatMap((key) => messagesOf(db, key, now))
    if (messages.length === 0) return null
    const prompt = promptOf(messages)
    spend(db, { tokens: costOf(prompt) })
    return { system: EXTRACTION_PROMPT, prompt, ids: messages.map(({ id }) => id) }
  })
}
