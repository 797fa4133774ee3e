// Puts memory before the model as a message of its own, which leaves every earlier byte of the request as it was.
import { RECALL_DEADLINE_MS } from '../../src/config.ts'
import { LATE, within } from '../../src/deadline.ts'
import type { Block, Silence } from '../../src/model.ts'
import type { TurnInput } from '../../src/inputs.ts'
import { contextOf, liveSession } from '../dsh/context.ts'
import { injectedMessage, isCheckpoint, isPrompt, isSubagent, textOf } from '../dsh/shapes.ts'
import type { Context, Message, Session } from '../dsh/types.ts'
import type { Plugin } from './plugin.ts'

/** How long a refill waits for its compaction to be stored. */
const COMPACTION_WAIT_MS = 150

async function prepare(
  { memory, monitor, outbox }: Plugin,
  turn: TurnInput,
  compacted: boolean,
): Promise<{ blocks: Block[]; silence?: Silence }> {
  const ask = async (): Promise<Block[]> => {
    if (compacted) await within(COMPACTION_WAIT_MS, outbox.drained())
    return memory.prepareTurn(turn)
  }
  try {
    const blocks = await within(RECALL_DEADLINE_MS, ask())
    if (blocks === LATE) {
      monitor.problems.report(
        'recall',
        `Recall took over ${RECALL_DEADLINE_MS} ms, so the last turn went on without memory.`,
      )
      return { blocks: [], silence: 'deadline' }
    }
    monitor.problems.clear('recall')
    return { blocks }
  } catch (error) {
    monitor.problems.report('recall', error)
    return { blocks: [], silence: 'failure' }
  }
}

export function inject(ctx: Context, plugin: Plugin): void {
  const { memory, monitor, outbox } = plugin
  const answeredCompaction = new WeakMap<Session, string | undefined>()

  async function memoryFor(session: Session, arriving: Message[]): Promise<string> {
    const started = performance.now()
    const time = Date.now()
    const history = session.deriveMessages()
    const prompts = arriving.filter(isPrompt)
    const compaction = history.findLast(isCheckpoint)?.id
    const compacted = compaction !== answeredCompaction.get(session)
    if (prompts.length === 0 && !compacted) return ''

    const fields = liveSession(session)
    const previous = history.findLast(isPrompt)
    const turn = {
      session: fields,
      question: prompts.length > 0 ? prompts.map(({ content }) => textOf(content)).join('\n') : undefined,
      previous: previous && textOf(previous.content),
      context: contextOf([...history, ...arriving]),
    }
    const { blocks, silence } = await prepare(plugin, turn, compacted)
    if (!silence) answeredCompaction.set(session, compaction)

    const milliseconds = performance.now() - started
    // What a compaction brings back in mid-turn gets a receipt too, under the checkpoint's id.
    for (const [at, messageId] of (prompts.length > 0 ? prompts.map(({ id }) => id) : [compaction!]).entries()) {
      const given = at === 0 ? { blocks, silence } : { blocks: [], silence: silence ?? ('already-shown' as const) }
      outbox.post(() => memory.saveReceipt({ session: fields, messageId, time, milliseconds, ...given }))
    }
    return blocks.flatMap(({ text }) => text || []).join('\n')
  }

  ctx.on('agent/pre-step', async ({ agent: { session } }, next) => {
    const decision = await next()
    try {
      if (decision.kind !== 'enter' || !decision.messages || isSubagent(session.header)) return decision
      const text = await memoryFor(session, decision.messages)
      return text === ''
        ? decision
        : { ...decision, messages: [injectedMessage(session.header, text), ...decision.messages] }
    } catch (error) {
      // A throw here would fail the turn and lose the user's message.
      monitor.problems.report('recall', error)
      return decision
    }
  })

  const wake = (): void => void memory.wake().catch(() => {})
  ctx.on('session/created', wake)
  ctx.on('agent/inbox/inserted', wake)

  // Opens the store and runs the code that a question needs, so that the first one is not late.
  const warmUp = {
    session: { id: 'warm-up' },
    question: 'warm up 预热 yesterday',
    context: { messageIds: [], shown: '' },
  }
  memory.prepareTurn(warmUp).then(wake, () => {})
}
