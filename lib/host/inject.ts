// Puts memory before the model as a message of its own, which leaves every earlier byte of the request as it was.
import { reasonOf } from '../../src/errors/error.ts'
import { message } from '../../src/errors/message.ts'
import { type Block, type Silence, textOfBlocks } from '../../src/model/block.ts'
import { RECALL_DEADLINE_MS, REMEDY_DEADLINE_MS } from '../../src/model/config.ts'
import { LATE, within } from '../../src/runtime/deadline.ts'
import { compactionIn, contextOf } from '../dsh/context.ts'
import { injectedMessage } from '../dsh/shapes.ts'
import { lastSpeechIn, speechIn } from '../dsh/speech.ts'
import type { Context, Message, Session } from '../dsh/types.ts'
import type { Plugin } from './plugin.ts'

/** How long a refill waits for its compaction to be stored. */
const COMPACTION_WAIT_MS = 150

interface Given {
  blocks: Block[]
  silence?: Silence
}

const DEADLINES = { recall: RECALL_DEADLINE_MS, remedy: REMEDY_DEADLINE_MS }

async function inTime(
  { monitor }: Plugin,
  name: keyof typeof DEADLINES,
  prepare: () => Promise<Block[]>,
): Promise<Given> {
  const deadline = DEADLINES[name]
  try {
    const blocks = await within(deadline, prepare())
    if (blocks === LATE) {
      monitor.problems.report('recall', message('lateRecall', { milliseconds: deadline }), name)
      return { blocks: [], silence: 'deadline' }
    }
    monitor.problems.clear(name)
    return { blocks }
  } catch (error) {
    monitor.problems.report('recall', reasonOf(error), name)
    return { blocks: [], silence: 'failure' }
  }
}

export function inject(ctx: Context, plugin: Plugin): void {
  const { memory, monitor, outbox, failures, readers, liveSession, audienceOf } = plugin
  const answeredCompaction = new WeakMap<Session, string | undefined>()

  async function memoryFor(session: Session, arriving: Message[]): Promise<Block[]> {
    const started = performance.now()
    const time = Date.now()
    const history = session.deriveMessages()
    const compaction = compactionIn(history)
    const compacted = compaction !== answeredCompaction.get(session)
    const spoken = arriving.flatMap((said) => speechIn(said) ?? [])
    if ((spoken.length === 0 && !compacted) || audienceOf(session, arriving).hasGuest) return []
    // Every round of a goal repeats its objective.
    const earlier = history.flatMap((said) => speechIn(said) ?? [])
    const prompts = spoken.filter(({ id }) => !earlier.some((said) => said.id === id))
    if (prompts.length === 0 && !compacted) return []

    const fields = liveSession(session)
    const joinsTurn = prompts.length === 0 || readers.get(session)?.hasRequest
    const turn = {
      session: fields,
      question: prompts.length > 0 ? prompts.map(({ text }) => text).join('\n') : undefined,
      questionId: prompts.at(-1)?.id,
      previous: lastSpeechIn(history)?.text,
      context: contextOf([...history, ...arriving]),
      isHeadless: !ctx.get('webServer'),
    }
    const { blocks, silence } = await inTime(plugin, 'recall', async () => {
      if (compacted) await within(COMPACTION_WAIT_MS, outbox.drained())
      return memory.prepareTurn(turn)
    })
    if (!silence) answeredCompaction.set(session, compaction)

    // A subagent gets only standing notes and rules, and may have none.
    if (fields.subagent && !silence && !textOfBlocks(blocks)) return []
    const milliseconds = performance.now() - started
    // What a compaction brings back in mid-turn gets a receipt too, under the checkpoint's id.
    for (const [at, messageId] of (prompts.length > 0 ? prompts.map(({ id }) => id) : [compaction!]).entries()) {
      const given = at === 0 ? { blocks, silence } : { blocks: [], silence: silence ?? ('already-shown' as const) }
      outbox.post(() =>
        memory.saveReceipt({
          session: fields,
          messageId,
          joinsTurn: joinsTurn || at > 0,
          time,
          milliseconds,
          ...given,
        }),
      )
    }
    return blocks
  }

  async function remediesFor(session: Session, arriving: Message[], alsoGiven: Block[]): Promise<Block[]> {
    const failed = failures.take(session)
    if (failed.length === 0) return []
    const started = performance.now()
    const time = Date.now()
    const history = session.deriveMessages()
    if (audienceOf(session, arriving).hasGuest) return []
    const context = contextOf(history)
    const step = {
      session: liveSession(session),
      outputs: failed.map(({ text }) => text),
      previous: lastSpeechIn(history)?.text,
      context: { ...context, shown: `${context.shown}\n${textOfBlocks(alsoGiven)}` },
    }
    const given = await inTime(plugin, 'remedy', () => memory.prepareRemedies(step))
    const report = {
      session: step.session,
      messageId: failed[0]!.id,
      joinsTurn: true,
      time,
      milliseconds: performance.now() - started,
    }
    // Most failures have no remedy, and their receipts would bury those of the user's turns.
    if (given.silence || textOfBlocks(given.blocks)) outbox.post(() => memory.saveReceipt({ ...report, ...given }))
    return given.blocks
  }

  ctx.on('agent/pre-step', async ({ agent: { session } }, next) => {
    const decision = await next()
    try {
      if (decision.kind !== 'enter' || !decision.messages) return decision
      const blocks = await memoryFor(session, decision.messages)
      const text = textOfBlocks([...blocks, ...(await remediesFor(session, decision.messages, blocks))])
      return text === ''
        ? decision
        : { ...decision, messages: [injectedMessage(session.header, text), ...decision.messages] }
    } catch (error) {
      // A throw here would fail the turn and lose the user's message.
      monitor.problems.report('recall', reasonOf(error))
      return decision
    }
  })

  const wake = (workspace?: string): void => void memory.wake(workspace).catch(() => {})
  ctx.on('session/created', (session) => wake(session?.header?.cwd || undefined))
  ctx.on('agent/inbox/inserted', () => wake())

  memory.warmUp().then(
    () => wake(),
    () => {},
  )
}
