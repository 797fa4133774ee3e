// Model-written and model-labelled turns, each searched for in a real store, as the gate would be given them.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { resolveConfig } from '../../lib/config.ts'
import { startCore, stopCore } from '../../src/api/core.ts'
import { OPERATIONS } from '../../src/api/operations.ts'
import { newContext } from '../../src/blocks/context.ts'
import { askedIn, findFor } from '../../src/blocks/recall.ts'
import { keyOfId } from '../../src/store/entries.ts'
import { BACKGROUND, GO_AHEADS, SCENARIOS, SMALL_TALK, UNRELATED_TASKS } from './scenarios.js'

const DAY = 86_400_000
const NOW = Date.parse('2026-06-17T12:00Z')
const workspace = '/work/shop'

/** Earlier sessions, the latest last. */
const WORK = [
  [
    'The nightly ledger export drops rows when the vendor feed has duplicate invoice numbers.',
    'The exporter keyed rows by invoice number alone, so duplicates overwrote each other. I keyed them by vendor and invoice number.',
    'Credit notes reuse the number of their invoice too.',
    'Credit notes now get the suffix CN in the ledger export, and the vendor feed is checked for duplicates before the nightly run.',
  ],
  [
    'Make the standings table sortable.',
    'The standings table now sorts by points, and renderStandings keeps the header sticky while it scrolls.',
    'Ties are in the wrong order.',
    'Ties in the standings table are broken by goal difference, in compareTeams.',
  ],
  [
    'Add a fixtures calendar.',
    'The fixtures calendar shows a month at a time, and renderStandings links each team to its fixtures.',
  ],
]
const AT_HAND = ['The tooltip flickers on hover.', 'A delay before the tooltip hides would stop that flicker.']

const ANY = ['fact', 'matter', 'work']
const NOTHING = ['nothing']
/** [what it may need, whether a session on something else has begun, the message] */
const TURNS = [
  [
    ['matter', 'work'],
    false,
    'Finance reports that the nightly ledger export is short again this month. Two vendors sent a feed with duplicate invoice numbers, several credit notes are missing from the rows, and the totals no longer match what accounting expects. Find the cause in the exporter and fix it without changing the columns.',
  ],
  [['work'], true, 'Now show the goal difference in the standings table, and keep the header sticky'],
  [['work'], true, 'the teams in the standings should link to the calendar from the points column as well'],
  [['work'], true, 'sort the fixtures by points too, like the table'],
  [
    ['matter'],
    false,
    'Finance reports that the nightly ledger export is short again this month. Two vendors sent a feed with duplicate invoice numbers. Several credit notes are missing from the rows.',
  ],
  [ANY, true, 'speed up exportOrders for large accounts'],
  [ANY, false, '弹窗圆角？'],
  [NOTHING, true, 'Now draft a short announcement for the team about the new month'],
  [NOTHING, true, 'make the delay before the tooltip hides a bit longer'],
  [NOTHING, true, 'the tooltip in the table still flickers on hover'],
  [NOTHING, false, 'Write a table of contents for the onboarding handbook'],
]

/** A session that has the matter in its own context, and what is said next in it. */
const ON_STANDINGS = [
  'The standings table should sort by points, with ties broken by goal difference, and the header should stay sticky.',
  'It does: the standings table sorts by points, ties are broken by goal difference in compareTeams, and renderStandings keeps the header sticky while it scrolls.',
]
const FOLLOW_UPS = [
  'How are ties broken in the standings table?',
  'does the header stay sticky?',
  'ok, now check that the standings table sorts by points and the header stays sticky',
  'add a test that ties are broken by goal difference',
  'good, and write down that the standings sort by points, for the others to read',
  'Are ties broken by goal difference in compareTeams?',
  'Is it renderStandings that keeps the header sticky while it scrolls?',
  'please show me a picture of the sticky header on the standings, as it is now',
]

/** Other work, which shares a word or two with some. */
const FAINT = [
  'Show a month of sales in the report, with links to each order and a sticky filter bar',
  'Please remove the empty rows from this spreadsheet before you send it to the vendor',
  'Each team wants its own colours on the landing page, can you prepare that for next month',
  'check the numbers and the notes in the slides before the nightly meeting starts',
  'put a table with the prices on the landing page, sorted by plan, with a header',
  'the newsletter should go out once a month and have links to each new article',
  'ask the vendor for a credit, since the last delivery was in the wrong order',
  'I want the help page to show a calendar of our webinars for the coming month',
  'the mail footer should keep its links while the page scrolls on a phone',
  'our goal for the month is a faster checkout, so list the main points',
]

export async function labelledTurns() {
  const turns = []
  async function inStore(sessions, cases, atHand = AT_HAND) {
    const dataDir = mkdtempSync(join(tmpdir(), 'memory-test-'))
    const core = await startCore(resolveConfig({ dataDir }), {})
    const talk = (id, texts, time) =>
      OPERATIONS.record.run(core, [
        { id, workspace },
        texts.map((text, at) => ({
          id: `${id} ${at}`,
          role: at % 2 ? 'assistant' : 'user',
          text,
          time: time + at * 1000,
        })),
      ])
    const background = Map.groupBy(BACKGROUND, (_, at) => at >> 2)
      .values()
      .map((exchanges) => exchanges.flat())
    for (const [at, texts] of [...background, ...sessions].entries())
      await talk(`earlier ${at}`, texts, NOW - (60 - at) * DAY)
    await talk('here', atHand, NOW - 9000)
    core.indexer.catchUp()
    for (const [needs, hasBegun, message] of cases) {
      const context = newContext(core, { workspace, now: NOW, timeZone: 'UTC' }, message)
      if (hasBegun)
        Object.assign(context, {
          session: { id: 'here' },
          inContext: new Set([0, 1].map((at) => keyOfId(core.db, `here ${at}`))),
        })
      turns.push({ needs, ...findFor(context, askedIn(context, message, hasBegun ? atHand[0] : undefined)) })
    }
    await stopCore(core)
    rmSync(dataDir, { recursive: true })
  }

  await inStore(WORK, TURNS)
  await inStore(
    WORK,
    FOLLOW_UPS.map((text) => [NOTHING, true, text]),
    ON_STANDINGS,
  )
  const chores = Array.from({ length: 30 }, (_, at) => [`Bump dependency ${at}.`, `Dependency ${at} is up to date.`])
  await inStore(
    [...WORK, ...chores],
    FAINT.map((text) => [NOTHING, true, text]),
  )
  await inStore(
    [],
    [...SMALL_TALK, ...UNRELATED_TASKS].map((text) => [NOTHING, false, text]),
  )
  await inStore(
    GO_AHEADS.map(([text, rest]) => [text + rest, 'That is done.']),
    GO_AHEADS.map(([text]) => [NOTHING, true, text]),
  )
  for (const [kind, history, question] of SCENARIOS.filter(([one]) => one !== 'date' && one !== 'back-reference'))
    await inStore(
      history.map(([, ...texts]) => texts),
      [[kind.startsWith('fact') ? ['fact'] : ANY, false, question]],
    )
  return turns
}
