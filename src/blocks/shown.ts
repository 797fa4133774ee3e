import type { Block, BlockKind } from '../model/block.ts'
import { REF } from '../model/ref.ts'
import type { Quotation } from '../retrieval/later.ts'
import { withoutLabel } from '../wording/frame.ts'
import { isQuotedIn, Said } from './lines.ts'

/** Quoted text cannot fake this, since it is defused. */
const BLOCK = /<memory kind="(?<kind>\w+)"(?: id="(?<id>[^"]*)")?>(?<body>[^]*?)(?=<\/?memory|$)/g
const REF_OF_LINE = new RegExp(String.raw`(?<=^\[)${REF}(?=\])`, 'gm')

/** The id of a brief that has only the news. */
export const BRIEF_UPDATE = 'update'

interface ShownBlock {
  kind: string
  id: string | undefined
  /** It quotes something. */
  hasLines: boolean
}

/** Our own earlier text in the model's context: blocks, and results of the tool. */
export class Shown {
  readonly #text: string
  readonly #blocks: ShownBlock[]
  #said: Said | undefined
  /** Those that open a line. */
  readonly refs: Set<string>

  constructor(text = '') {
    this.#text = text
    this.#blocks = Array.from(text.matchAll(BLOCK), ({ groups }) => ({
      kind: groups!.kind!,
      id: groups!.id,
      hasLines: groups!.body!.search(REF_OF_LINE) >= 0,
    }))
    this.refs = new Set(text.match(REF_OF_LINE))
  }

  with(block: Block): Shown {
    return block.text ? new Shown(`${this.#text}\n${block.text}`) : this
  }

  /** Oldest first. */
  blocksOf(kind: BlockKind): ShownBlock[] {
    return this.#blocks.filter((block) => block.kind === kind)
  }

  /** Without an id, any block of the kind will do. */
  has(kind: BlockKind, id?: string): boolean {
    return this.blocksOf(kind).some((block) => id === undefined || block.id === id)
  }

  /** The latest whole brief, which an update is not. */
  get brief(): ShownBlock | undefined {
    return this.blocksOf('brief').findLast(({ id }) => id !== BRIEF_UPDATE)
  }

  /** Whether it has the line's ref, and every piece of its excerpt. */
  quotes(line: Quotation): boolean {
    return isQuotedIn(line, this.#text)
  }

  /** The same, or a line under any ref that says what its excerpt does. */
  says(line: Quotation): boolean {
    this.#said ??= new Said(this.#text.split('\n').map(withoutLabel))
    return this.#said.has(line.excerpt) || this.quotes(line)
  }
}
