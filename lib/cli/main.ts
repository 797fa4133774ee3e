// The dsh-memory-band command.
import { randomUUID } from 'node:crypto'
import { existsSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { z } from 'zod'
import type { Memory } from '../../src/api/operations.ts'
import { codeOf, messageOf } from '../../src/errors/error.ts'
import { parse } from '../../src/errors/validation.ts'
import { NO_DIRECTORY, SLOTS, SOURCES } from '../../src/model/entry.ts'
import { DEFAULT_PAGE_SIZE, LIMITS } from '../../src/model/limits.ts'
import { isFullPath } from '../../src/text/paths.ts'
import { within } from '../../src/runtime/deadline.ts'
import { outcomeOfOffer } from '../../src/wording/workspaces.ts'
import { backupName } from '../backup-name.ts'
import { runBrief } from '../brief-command.ts'
import { endTime, range } from '../date-arguments.ts'
import type { Monitor } from '../health.ts'
import { NAME, SHARED_FILE } from '../../src/model/product.ts'
import { EXPORT_FORMATS } from '../../src/api/inputs.ts'
import { VERSION } from '../package.ts'
import { blockFor } from '../reports/block.ts'
import * as reports from '../reports/reports.ts'
import { printJson, warn } from './print.ts'
import { type GlobalOptions, type Length, type Output, runOnStore } from './run.ts'

const STATUS_WAIT_MS = 3000
const EXIT = { failed: 1, badInput: 2 }

function integer(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('It must be a whole number.')
  return Number(value)
}

/** An unset variable in a script must not come to mean the current folder. */
function unblank(value: string): string {
  if (value.trim() === '') throw new InvalidArgumentError('It must not be blank; "." is the current folder.')
  return value
}

/** A path from another system is kept as it is, so that an imported workspace can be named. */
const directory = (value: string): string =>
  isFullPath(unblank(value)) || value === NO_DIRECTORY ? value : resolve(value)

const program = new Command(NAME)
  .description('Long-term memory for DeepSeek Harness. Every command works while DSH is running.')
  .version(VERSION)
  .option('--data-dir <folder>', "the store (default: $DSH_MEMORY_BAND_DIR, or dsh-memory-band in DSH's home)")
  .option('--config <file>', "a JSON file with the same keys as the plugin's config")
  .option('--json', 'print the result as JSON')
  .configureHelp({ showGlobalOptions: true })
  .addHelpText('after', '\nExit codes: 0 done; 1 failed, degraded or not confirmed; 2 bad input.')
  .exitOverride()

const onStore = (length: Length, command: (memory: Memory, monitor: Monitor) => Promise<Output>): Promise<void> =>
  runOnStore(program.opts<GlobalOptions>(), length, command)

const scrubTrouble = async (monitor: Monitor): Promise<string> =>
  (await monitor.health()).problems.flatMap(({ kind, cause }) => (kind === 'scrub' ? `\n${cause}` : [])).join('')

const narrowed = (command: Command): Command =>
  command
    .option('--workspace <folder>', 'only this workspace', directory)
    .option('--session <id>', 'only this session')
    .addOption(new Option('--source <source>', 'only this kind of entry').choices(SOURCES))
    .option('--from <date>', 'from this ISO date or time')
    .option('--to <date>', 'up to and including this date, or before this time')

program
  .command('serve')
  .description('serve the panel and the routes on loopback, without DSH')
  .option('--port <number>', 'the port; 0 picks a free one', integer, 0)
  .option('--demo', 'use a scratch store with invented work in it')
  .action(async (options) => {
    // The web server takes as long to load as a search takes to run.
    const { serve } = await import('./serve.ts')
    await serve({ ...program.opts(), ...options })
  })

program
  .command('status')
  .description('show health, counts and cost')
  .action(() =>
    onStore('quick', async (memory, monitor) => {
      // Long enough for a problem at start to show, but not for an upgrade to finish.
      await within(STATUS_WAIT_MS, memory.idle()).catch(() => {})
      const { health, stats } = await monitor.status()
      return {
        json: { ...stats, ...health },
        text: reports.statusReport(health, stats),
        exitCode: health.status === 'ok' ? 0 : EXIT.failed,
      }
    }),
  )

program
  .command('brief')
  .description(
    'show what the agent believes about a project; or keep, drop, undo, guard, unguard, accept, decline or share by id',
  )
  .argument('[action]')
  .argument('[ids...]')
  .option('--workspace <folder>', 'the project (default: the current folder)', directory)
  .option('--all', 'with keep: for every workspace')
  .option('-y, --yes', `with share: write to ${SHARED_FILE}`)
  .action((action: string | undefined, ids: string[], { workspace = process.cwd(), all, yes }) =>
    onStore('quick', async (memory) => {
      const words = action === undefined ? [] : [action, ...ids]
      const project = { session: { id: randomUUID(), workspace } }
      const request = { command: `${NAME} brief`, project, language: 'en' as const, words, all, yes }
      const { text, json = {}, isUnconfirmed } = await runBrief(memory, request)
      return { text, json, exitCode: isUnconfirmed ? EXIT.failed : 0 }
    }),
  )

narrowed(program.command('search'))
  .description('search everything, best first')
  .argument('<query...>')
  .option('--limit <number>', 'how many hits', integer, DEFAULT_PAGE_SIZE)
  .action((words: string[], options) =>
    onStore('quick', async (memory) => {
      const records = await memory.search(words.join(' '), parse(z.looseObject(range), options))
      return { json: { records }, text: reports.hitsReport(records) }
    }),
  )

program
  .command('read')
  .description('show the original behind a ref, among its neighbours')
  .argument('<ref>')
  .option('--offset <number>', 'the first character', integer)
  .option('--length <number>', 'how many characters', integer)
  .action((ref: string, options) =>
    onStore('quick', async (memory) => {
      const reading = await memory.read(ref, options)
      return { json: reading, text: reports.readingReport(reading) }
    }),
  )

program
  .command('block')
  .description('show the recall or remedy that a question would get, or the band without one')
  .argument('[question...]')
  .option('--workspace <folder>', 'as asked in this workspace (default: across all)', directory)
  .option('--tokens <number>', 'the budget', integer)
  .action((words: string[], options) =>
    onStore('quick', async (memory) => {
      const json = await blockFor(memory, words.length > 0 ? words.join(' ') : undefined, options)
      return { json, text: json.block || `(silent: ${json.silence})` }
    }),
  )

program
  .command('add')
  .description('write a note')
  .argument('<text...>')
  .option('--workspace <folder>', 'for this workspace only (default: for all)', directory)
  .addOption(new Option('--slot <slot>', 'make it a standing note').choices(SLOTS))
  .option('--pin', 'show it in every session')
  .option('--importance <number>', `from 1 to ${LIMITS.importance}`, integer)
  .option('--tag <tag>', 'a tag; may be repeated', (tag: string, tags: string[] | undefined) => [...(tags ?? []), tag])
  .option('--expires <date>', 'the last day on which it holds')
  .option('--replaces <ref>', 'the entry that it corrects')
  .action((words: string[], { pin, tag, ...options }) =>
    onStore('quick', async (memory) => {
      const { expires } = parse(z.object({ expires: endTime.optional() }), options)
      const remembered = await memory.remember({
        ...options,
        text: words.join(' '),
        pinned: pin,
        tags: tag,
        expiresAt: expires,
      })
      return { json: remembered, text: reports.rememberedReport(remembered) }
    }),
  )

narrowed(program.command('forget'))
  .description(
    'erase entries, a session, a workspace, a date range or all that has a text; without --yes, only show what would go',
  )
  .argument('[refs...]')
  .option('--containing <text>', 'every entry that has this text, in any letter case and spacing')
  .option('--passage <text>', 'with one ref: only this exact text of it')
  .option('--act <id>', "every entry on an act's list, as an import's report names it")
  .option('--as-of <mark>', 'from a preview: leave out whatever has been stored since')
  .option('-y, --yes', 'erase for good')
  .action((refs: string[], { yes, ...options }) =>
    onStore('long', async (memory, monitor) => {
      const named = refs.length === 1 ? { id: refs[0] } : { ids: refs.length > 0 ? refs : undefined }
      const selection = { ...parse(z.looseObject(range), options), ...named }
      if (yes) {
        const forgotten = await memory.forget(selection)
        return {
          json: forgotten,
          text: `Erased ${forgotten.erased}. ${forgotten.notice}${await scrubTrouble(monitor)}`,
          exitCode: forgotten.scrubbed ? 0 : EXIT.failed,
        }
      }
      const preview = await memory.previewForget(selection)
      const advice = ` Add --yes${refs.length > 0 ? '' : ` --as-of ${preview.asOf}`} to go ahead.`
      return {
        json: preview,
        text: `${reports.previewReport(preview)}\nNothing was erased.${preview.isEmpty ? '' : advice}`,
        exitCode: EXIT.failed,
      }
    }),
  )

program
  .command('move')
  .description('join one workspace to another, as after moving a project; without --yes, only show both')
  .argument('<from>', 'the workspace that joins, by its folder or label', unblank)
  .argument('<to>', 'the workspace, or the new folder, that it joins', unblank)
  .option('-y, --yes', 'join them')
  .action((from: string, to: string, { yes }) =>
    onStore('long', async (memory) => {
      const labels = (await memory.workspaces()).map(({ label }) => label)
      const named = (given: string): string => (labels.includes(given) && !existsSync(given) ? given : directory(given))
      const paths = { from: named(from), to: named(to) }
      const move = await (yes ? memory.moveWorkspace(paths) : memory.previewMove(paths))
      if (move.from.path === move.to.path) return { json: move, text: 'They are one workspace already.' }
      const outcome = yes
        ? `Joined. To undo it, give the first folder to: ${NAME} separate`
        : 'Nothing was changed. Add --yes to join them.'
      return { json: move, text: `${reports.moveReport(move)}\n${outcome}`, exitCode: yes ? 0 : EXIT.failed }
    }),
  )

program
  .command('join')
  .description('give a folder the memory of the project that it resembles, as after a new clone')
  .argument('[folder]', 'default: the current one', directory)
  .option('--always', 'also every later clone of the same remote')
  .option('--decline', 'keep it apart, and offer no more')
  .action((folder: string | undefined, { always, decline }) =>
    onStore('long', async (memory) => {
      const session = { id: randomUUID(), workspace: folder ?? process.cwd() }
      const joined = await memory.answerOffer(session, { join: !decline, always })
      return { json: { joined }, text: outcomeOfOffer(joined, 'en') }
    }),
  )

program
  .command('separate')
  .description('undo a join: make a folder a workspace of its own again')
  .argument('<folder>', 'the folder that was joined', directory)
  .action((folder: string) =>
    onStore('quick', async (memory) => {
      await memory.separateFolder(folder)
      return { json: {}, text: 'Separated.' }
    }),
  )

program
  .command('secrets')
  .description('list what may be a secret in text that older rules stored; with --yes, mask it for good')
  .argument('[refs...]', 'with --yes, only these')
  .option('-y, --yes', 'mask for good')
  .action((refs: string[], { yes }) =>
    onStore('long', async (memory, monitor) => {
      await memory.idle()
      const report = await memory.secrets()
      if (!yes) {
        const advice =
          report.count > 0
            ? '\nNothing of these was masked. Add --yes to mask them, and the same values elsewhere.'
            : ''
        return { json: report, text: reports.secretsReport(report) + advice, exitCode: advice ? EXIT.failed : 0 }
      }
      const result = await memory.maskSecrets(refs.length > 0 ? refs : report.suspects.map(({ id }) => id))
      return {
        json: result,
        text: `Masked ${result.masked}.${await scrubTrouble(monitor)}`,
        exitCode: result.scrubbed ? 0 : EXIT.failed,
      }
    }),
  )

program
  .command('export')
  .description('write a backup, or JSON Lines for reading elsewhere')
  .argument('[path]', 'a file, or a folder to put it in', '.')
  .addOption(
    new Option('--format <format>', 'default: jsonl for a .jsonl path, or else backup').choices(EXPORT_FORMATS),
  )
  .action((path: string, { format = /\.jsonl$/i.test(path) ? 'jsonl' : 'backup' }) =>
    onStore('long', async (memory) => {
      const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory()
      const report = await memory.exportTo(resolve(isFolder ? join(path, backupName(format)) : path), { format })
      return { json: report, text: `Wrote ${report.entries} entries to ${report.path}` }
    }),
  )

program
  .command('import')
  .description("merge a backup, JSON Lines, a memory-card.json, or dsh-memraw's raw.db or backup folder")
  .argument('<path>')
  .option('--anothers', "it is another person's: take no notes about them or their assistant, and no settings")
  .action((path: string, { anothers }) =>
    onStore('long', async (memory) => {
      const report = await memory.importFrom(resolve(path), { isOwn: !anothers })
      return { json: report, text: reports.importReport(report) }
    }),
  )

program
  .command('rebuild')
  .description('derive the indexes, corrections and vectors afresh')
  .action(() =>
    onStore('long', async (memory) => {
      const result = await memory.rebuild()
      await memory.idle()
      return { json: result, text: `Rebuilt from ${result.entries} entries.` }
    }),
  )

try {
  await program.parseAsync()
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT.badInput
  } else {
    if (program.opts().json) printJson(false, { error: messageOf(error) }, 0)
    else warn(messageOf(error))
    process.exitCode = ['invalid', 'not_found', 'too_large'].includes(codeOf(error)) ? EXIT.badInput : EXIT.failed
  }
}
