// Which sentences of some entries repeat which subjects. Code and logs say the same lines again and again, so each
// distinct sentence is read once, for all the places where it stands.
import type { Entry, Span } from '../model/entry.ts'
import { addTo, nextFew } from '../model/lists.ts'
import { ESCAPED_SPACE } from '../text/escapes.ts'
import { tokensOf } from '../text/key-words.ts'
import type { Claim, Verdict } from '../text/repeats.ts'
import { overlaps, sentencesOf, textOf } from '../text/sentences.ts'
import type { RepeatFinder } from './subject.ts'

const LINE_BREAK = new RegExp(ESCAPED_SPACE, 'g')

export interface Proposal extends Span {
  ticked: boolean
  /** Where it has the subject's telling value. */
  value: Span | null
}

export interface Found {
  finder: RepeatFinder
  entry: Entry
  /** In order. */
  proposals: Proposal[]
}

/** Where a sentence stands, and what each finder has found in that entry so far. */
interface Place {
  span: Span
  findings: Map<RepeatFinder, Found & { isReply?: boolean }>
}

function propose({ finder, entry, proposals }: Found, span: Span, { ticked, value }: Verdict): void {
  const { original, spans } = finder.subject
  if (entry.key === original.key && spans.some((marked) => overlaps(marked, span))) return
  const inEntry = value && { start: span.start + value.start, end: span.start + value.end }
  proposals.push({ ...span, ticked, value: inEntry ?? null })
}

/** Add all the entries first, and then read. */
export class RepeatSearch {
  readonly #claimsByToken = new Map<string, { finder: RepeatFinder; claim: Claim }[]>()
  /** By two lines: the escape before a sentence, whose letter may begin its first word, and the sentence. */
  readonly #places = new Map<string, Place[]>()
  readonly #found: Found[] = []
  #unread: Iterator<[string, Place[]]> | undefined

  constructor(finders: RepeatFinder[]) {
    for (const finder of finders)
      for (const { token, claim } of finder.leads) addTo(this.#claimsByToken, token, { finder, claim })
  }

  add(entry: Entry, finders: Iterable<RepeatFinder>): void {
    const findings: Place['findings'] = new Map()
    for (const finder of finders) if (finder.mayReach(entry)) findings.set(finder, { finder, entry, proposals: [] })
    if (findings.size === 0) return
    this.#found.push(...findings.values())
    // A call has its lines as JSON writes them.
    const text = entry.source === 'tool' ? entry.text.replaceAll(LINE_BREAK, ' \n') : entry.text
    for (const span of sentencesOf(text)) {
      const before = entry.text.slice(Math.max(0, span.start - 2), span.start)
      const [escape = ''] = (text !== entry.text && before.match(LINE_BREAK)) || []
      addTo(this.#places, `${escape}\n${textOf(text, span)}`, { span, findings })
    }
  }

  /** Reads so many more sentences. Returns whether any may be left. */
  read(count: number): boolean {
    this.#unread ??= this.#places.entries()
    const sentences = nextFew(this.#unread, count)
    for (const [written, places] of sentences) this.#judge(written, places)
    return sentences.length === count
  }

  /** Reads whatever is left. */
  finish(): Found[] {
    this.read(Infinity)
    const found = this.#found.filter(({ proposals }) => proposals.length > 0)
    for (const { proposals } of found) proposals.sort((a, b) => a.start - b.start)
    return found
  }

  #judge(written: string, places: Place[]): void {
    const [escape = '', text = ''] = written.split('\n')
    const tokens = tokensOf(escape + text)
    const sharing = new Map<RepeatFinder, Claim[]>()
    for (const token of tokens) {
      for (const { finder, claim } of this.#claimsByToken.get(token) ?? []) {
        if (places.some(({ findings }) => findings.has(finder))) addTo(sharing, finder, claim)
      }
    }
    for (const [finder, claims] of sharing) {
      const verdicts = new Map<string, Verdict | undefined>()
      for (const { span, findings } of places) {
        const found = findings.get(finder)
        if (!found) continue
        found.isReply ??= finder.isAnsweredBy(found.entry)
        const setting = { isReply: found.isReply, isOutput: found.entry.source === 'tool' }
        const name = `${setting.isReply} ${setting.isOutput}`
        if (!verdicts.has(name)) verdicts.set(name, finder.judge(new Set(claims), text, tokens, setting))
        const verdict = verdicts.get(name)
        if (verdict) propose(found, span, verdict)
      }
    }
  }
}

export function repeatsIn(entries: Entry[], finders: RepeatFinder[]): Found[] {
  const search = new RepeatSearch(finders)
  for (const entry of entries) search.add(entry, finders)
  return search.finish()
}
