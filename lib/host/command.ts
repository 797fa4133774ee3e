// The /memory command. What it prints is for the user; the model does not see it, but DSH's session log does.
import type { SessionInput } from '../../src/api/inputs.ts'
import type { Memory } from '../../src/api/operations.ts'
import type { Repeat } from '../../src/api/results.ts'
import { MemoryError, reasonOf } from '../../src/errors/error.ts'
import { type Language, message, say } from '../../src/errors/message.ts'
import { homeOfNote, type Slot } from '../../src/model/entry.ts'
import { languageBy } from '../../src/text/language.ts'
import { sentences } from '../../src/wording/format.ts'
import { mayJoinAlways, PROJECT_PHRASES } from '../../src/wording/workspaces.ts'
import { runBrief } from '../brief-command.ts'
import { workspaceOf } from '../dsh/sessions.ts'
import { lastSpeechIn } from '../dsh/speech.ts'
import type { CommandDefinition, Session } from '../dsh/types.ts'
import * as reports from '../reports/reports.ts'
import { COMMAND_PHRASES, type CommandPhrases } from './command-phrases.ts'
import type { Plugin } from './plugin.ts'
import { searchFrom } from './search.ts'

const SAMPLED_CHARS = 400

async function remember(memory: Memory, rest: string, session: SessionInput, language: Language): Promise<string> {
  const [, flags = '', text = ''] = /^((?:(?:--all|--pin|--slot[ =]\S+)\s+)*)(.*)$/s.exec(rest)!
  const slot = /--slot[ =](\S+)/.exec(flags)?.[1] as Slot | undefined
  const note = {
    text,
    slot,
    pinned: flags.includes('--pin'),
    workspace: flags.includes('--all') ? undefined : homeOfNote(slot, workspaceOf(session)),
  }
  return reports.rememberedReport(await memory.remember(note), language)
}

/** The words of a command, with `--all` and `--yes` taken out wherever they stand. */
function wordsAndFlags(rest: string): { words: string[]; all: boolean; yes: boolean } {
  const given = rest.split(/\s+/).filter(Boolean)
  const words = given.filter((word) => word !== '--all' && word !== '--yes')
  return { words, all: given.includes('--all'), yes: given.includes('--yes') }
}

async function forget(memory: Memory, rest: string, phrases: CommandPhrases): Promise<string> {
  const { words: ids, all, yes } = wordsAndFlags(rest)
  if (ids.length === 0 || all) throw new MemoryError('invalid', phrases.usage)
  if (yes) return phrases.erased(await memory.forget({ ids }))
  // DSH logs this, so it must hold nothing of what is to go.
  const { count, related } = await memory.previewForget({ ids })
  const refsOf = (some: Repeat[] = []): string => some.map(({ ref }) => ref).join(' ')
  const listed = reports.byReason(related)
  const repeats = refsOf(listed.repeats)
  const returning = refsOf(listed.returns)
  return [
    phrases.wouldErase(count),
    repeats && phrases.alsoRepeats(repeats),
    returning && phrases.wouldReturn(returning),
    phrases.confirm(ids.join(' ')),
  ]
    .filter(Boolean)
    .join('\n')
}

async function recordingReport(memory: Memory, session: SessionInput, language: Language): Promise<string> {
  const { recording, pausedWith } = await memory.sessionState(session)
  const state = COMMAND_PHRASES[language].recording[recording]
  return sentences(pausedWith && PROJECT_PHRASES[language].pausedWith(pausedWith), state)
}

async function joinsReport(memory: Memory, session: SessionInput, language: Language): Promise<string[]> {
  const { toJoin, secondLook } = COMMAND_PHRASES[language]
  const { offers } = await memory.sessionState(session)
  const doubtful = (await memory.workspaces()).flatMap(({ joined }) => joined.filter((folder) => folder.doubtful))
  return [
    ...offers.map((offer, at) =>
      sentences(
        PROJECT_PHRASES[language].offer(offer),
        toJoin(`/memory join${at > 0 ? ` ${at + 1}` : ''}`, mayJoinAlways(offer.why)),
      ),
    ),
    ...(doubtful.length > 0 ? [secondLook(doubtful.map(({ path }) => path).join(', '))] : []),
  ]
}

async function join(memory: Memory, rest: string, session: SessionInput, language: Language): Promise<string> {
  const match = /^(\d+)?\s*(always)?$/.exec(rest)
  if (!match) throw new MemoryError('invalid', COMMAND_PHRASES[language].usage)
  const [, number = '1', always] = match
  const offer = (await memory.sessionState(session)).offers[Number(number) - 1]
  if (!offer) throw new MemoryError('not_found', message('noOffer'))
  await memory.answerOffer(session, { join: true, id: offer.id, always: !!always })
  return PROJECT_PHRASES[language].joined(offer)
}

export function memoryCommand(
  { memory, monitor, config, liveSession }: Plugin,
  panelAddress: () => string | undefined,
): CommandDefinition {
  /** The session itself tells, when the store cannot. */
  async function languageIn(session: Session, input: string): Promise<Language> {
    const said = lastSpeechIn(session.deriveMessages())?.text ?? ''
    const sample = `${input.replace(/^\s*\S+/, '')} ${said}`.slice(0, SAMPLED_CHARS)
    return memory.language(sample).catch(() => languageBy(config.language, () => sample))
  }

  async function run(input: string, session: SessionInput, language: Language): Promise<string> {
    const phrases = COMMAND_PHRASES[language]
    const [, action = '', rest = ''] = /^(\S*)\s*(.*)$/s.exec(input.trim())!
    switch (action.toLowerCase()) {
      case '':
      case 'status': {
        const address = panelAddress()
        const { health, stats } = await monitor.status()
        return [
          address ? phrases.panel(address) : phrases.noPanel,
          reports.statusReport(health, stats, language),
          await recordingReport(memory, session, language).catch(() => ''),
          ...(await joinsReport(memory, session, language).catch(() => [])),
        ].join('\n')
      }
      case 'search':
        return reports.hitsReport(await memory.search(rest, searchFrom(session.id, workspaceOf(session))), language)
      case 'brief': {
        const request = { command: '/memory brief', project: { session }, language, ...wordsAndFlags(rest) }
        return (await runBrief(memory, request)).text
      }
      case 'remember':
        return remember(memory, rest, session, language)
      case 'forget':
        return forget(memory, rest, phrases)
      case 'off':
      case 'on': {
        if (rest !== '' && rest !== 'workspace') throw new MemoryError('invalid', phrases.usage)
        const target = rest === 'workspace' ? { workspace: workspaceOf(session) } : { session }
        await memory.setRecording({ ...target, on: action.toLowerCase() === 'on' })
        return recordingReport(memory, session, language)
      }
      case 'join':
        return join(memory, rest, session, language)
      case 'apart':
        await memory.answerOffer(session, { join: false })
        return PROJECT_PHRASES[language].apart
      case 'help':
        return phrases.usage
      default:
        throw new MemoryError('invalid', phrases.usage)
    }
  }

  return {
    name: 'memory',
    description: 'Search, add to, erase or pause long-term memory',
    input: { hint: 'brief | search … | remember … | forget REF | off | on | join | help' },
    // A search or a note may hold a secret, which DSH's log would keep unmasked.
    recordInput: false,
    async handler({ agent: { session }, rawInput }) {
      const language = await languageIn(session, rawInput)
      return run(rawInput, liveSession(session), language).then(
        (text) => ({ kind: 'success', text }),
        (error) => ({ kind: 'error', text: say(reasonOf(error), language) }),
      )
    },
  }
}
