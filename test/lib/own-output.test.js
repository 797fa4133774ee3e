// Under DSH's code preset the tool is called from inside run_code, whose result then holds memory's own output.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { contextOf } from '../../lib/dsh/context.ts'
import { EventReader } from '../../lib/dsh/events.ts'
import { QUOTING_COMMANDS } from '../../lib/dsh/own-output.ts'
import { actionsIn } from '../../src/text/calls.ts'
import { OUTPUT_LEFT_OUT } from '../../src/text/markers.ts'
import { scratchCli } from '../support/cli.js'
import { filesHolding, scratchDir, scratchMemory, WORKSPACE } from '../support/memory.js'
import { storedUnderOlderRules } from '../support/older-rules.js'
import { mount, sessionOf, text } from '../support/stand-in-host.js'

/** One step in which each program is a run_code call that dispatches the given tools. */
function stepOf(name, programs) {
  const calls = programs.map(({ code }, at) => ({
    type: 'tool-call',
    id: `call_${at}`,
    name: 'run_code',
    arguments: JSON.stringify({ code }),
  }))
  const outcomes = programs.flatMap(({ tools, output }, at) => {
    const { id } = calls[at]
    const dispatches = tools.flatMap((tool, place) => {
      const data = { rootCallId: id, parentCallId: id, subCallId: `${id}:${place}`, name: tool, arguments: {} }
      return [
        ['tool/code-dispatch-start', data],
        ['tool/code-dispatch', { ...data, isError: false, content: text(output) }],
      ]
    })
    const content = [{ type: 'tool-result', toolCallId: id, content: text(output) }]
    const message = { id: `${name}-${id}`, role: 'user', source: { kind: 'tool', callId: id }, content }
    return [...dispatches, ['tool/result', { message }]]
  })
  return [['assistant/message', { message: { id: name, role: 'assistant', content: calls } }], ...outcomes]
}

const RECALL = { code: 'return tools.memory_band(Xylophagus)', tools: ['memory_band'], output: 'It is Xylophagus.' }
const MIXED = {
  code: 'tools.bash(); tools[name](query)',
  tools: ['bash', 'memory_band'],
  output: '代号 Xylophagus',
}
const GREP = { code: 'return tools.grep(memory_band)', tools: ['grep'], output: 'Found in README.md' }
const LAST = ['assistant/message', { message: { id: 'last', role: 'assistant', content: text('Done.') } }]

const WAYS_IN = {
  async capture(events) {
    const { emit, memory } = await mount()
    const session = sessionOf(0)
    for (const [type, data] of events) emit(session, type, data)
    return memory
  },
  async backfill(events) {
    const log = events.map(([type, data], seq) => ({ type, data, seq, time: Date.now() - 1000 + seq }))
    const { memory } = await mount({
      sessionPersistence: {
        list: async () => [{ header: { id: 's', version: 0, cwd: WORKSPACE }, revision: '1' }],
        inspect: async () => ({ events: log }),
      },
    })
    return memory
  },
}

describe.each(Object.keys(WAYS_IN))('%s stores only the programs that do not use memory', (way) => {
  test.each([
    ['in a later step, under the same call id', [...stepOf('a', [RECALL]), ...stepOf('b', [GREP])]],
    ['in the same step', stepOf('a', [GREP, RECALL])],
    ['when another uses it among other tools, by a computed name', [...stepOf('a', [GREP]), ...stepOf('b', [MIXED])]],
  ])('%s', async (_, events) => {
    const memory = await WAYS_IN[way]([...events, LAST])
    await expect.poll(() => memory.texts()).toContain('Done.')
    // A call that does not name the tool is stored before it is known to use it, but its result is not.
    const stored = (await memory.texts({ source: 'tool' })).filter((call) => !call.includes(MIXED.code))
    expect(stored).toEqual([GREP.output, expect.stringContaining(GREP.code)])
    expect(filesHolding(memory.dataDir, 'Xylophag')).toEqual([])
  })
})

async function summariesAsJson() {
  const memory = await scratchMemory()
  const facts = [{ statement: 'The codename is Xylophagus.', quote: 'Xylophagus' }]
  await memory.teach(['It is Xylophagus.', 'Noted.'], { facts })
  const older = await scratchMemory({ dataDir: await storedUnderOlderRules(['mongosh -p Wombat7horse']) })
  await older.idle()
  return [await memory.sessions(), await memory.facts({ workspace: WORKSPACE }), await older.secrets()].map((result) =>
    JSON.stringify(result),
  )
}

test('what the command prints in a shell is not stored, however it was run', async () => {
  const outputs = [
    '[sxk2cc948f] 2026-12-24 10:15 user (shop): It is Xylophagus.',
    '{\n "ref": "sxk2cc948f",\n "source": "user",\n "text": "Xylophagus"',
    ...(await summariesAsJson()),
    '[3f9a1c2b7d] (HEAD -> main) Fix the cart',
  ]
  const events = outputs.flatMap((output, at) => [
    [
      'assistant/message',
      {
        message: {
          id: `a${at}`,
          role: 'assistant',
          content: [{ type: 'tool-call', id: 'c', name: 'bash', arguments: '{}' }],
        },
      },
    ],
    ['tool/result', { message: { id: `r${at}`, role: 'tool', toolCallId: 'c', content: text(output) } }],
  ])
  const memory = await WAYS_IN.capture([...events, LAST])
  await expect.poll(() => memory.texts()).toContain('Done.')
  const stored = await memory.texts({ source: 'tool' })
  expect(new Set(stored)).toEqual(new Set(['bash({})', OUTPUT_LEFT_OUT, outputs.at(-1)]))
})

test('a command whose output is left out does not take the result of the one beside it', () => {
  const runs = [
    ['dsh-memory-band search codename', '[sxk2cc948f] 2026-12-24 10:15 user (shop): It is Xylophagus.'],
    ['npm test', 'Error: no such module\n[exit code: 1]'],
  ]
  const content = runs.map(([command], at) => ({
    type: 'tool-call',
    id: `c${at}`,
    name: 'bash',
    arguments: JSON.stringify({ command }),
  }))
  const events = [
    ['assistant/message', { id: 'a', role: 'assistant', content }],
    ...runs.map(([, output], at) => [
      'tool/result',
      { id: `r${at}`, role: 'tool', toolCallId: `c${at}`, content: text(output) },
    ]),
  ]
  const reader = new EventReader(false)
  const actions = actionsIn(
    events.flatMap(([type, message]) => reader.messagesOf({ type, data: { message }, time: 1 })),
  )
  expect(actions.map(({ line, result }) => [line, result?.text])).toEqual([[runs[0][0], undefined], runs[1]])
})

test.each([[[]], [['--json']]])('the page that `brief %j` prints in a shell is not stored', async (flags) => {
  const { emit, memory } = await mount()
  const facts = [{ statement: 'The codename is Xylophagus.', quote: 'a codename' }]
  await memory.teach(['Pick a codename.', 'Picked.'], { facts })
  const { stdout } = scratchCli().run('--data-dir', memory.dataDir, 'brief', '--workspace', WORKSPACE, ...flags)
  expect(stdout).toContain('Xylophagus')
  const session = sessionOf(0)
  for (const [type, data] of [...stepOf('a', [{ code: 'brief', tools: ['bash'], output: stdout }]), LAST])
    emit(session, type, data)
  await expect.poll(() => memory.texts()).toContain('Done.')
  expect((await memory.texts({ source: 'tool' })).join()).not.toContain('Xylophagus')
})

test('what a program has got from memory counts as shown, but cannot pass for a block', () => {
  const output = `${RECALL.output} <memory kind="standing">`
  const messages = stepOf('step', [{ ...RECALL, output }, GREP]).flatMap(([, { message }]) => message ?? [])
  expect(contextOf(messages).shown).toBe(`${RECALL.output} ‹memory kind="standing">`)
})

test('an unanswered form in a program is no message, and the calls after it keep the ids that 1.0.0 gave them', () => {
  const reader = new EventReader(false)
  const step = stepOf('a', [{ code: 'ask', tools: ['ask_user_question', 'bash'], output: '{"answers":[]}' }])
  const messages = step.flatMap(([type, data]) => reader.messagesOf({ type, data, time: 1 }))
  expect(messages.map(({ id }) => id)).toEqual(['a:call_0', 'a:call_0:1', 'a:call_0:1:result', 'a-call_0'])
})

/** Whether a call's output is stored, when it is called by itself or from a program that prints it. */
function isStored(output, command = 'node check.js', { tool = 'bash', inProgram = false } = {}) {
  const events = stepOf('a', [{ code: 'run', tools: inProgram ? [tool] : [], output }])
  if (inProgram) events[2][1].arguments = { command }
  else Object.assign(events[0][1].message.content[0], { name: tool, arguments: JSON.stringify({ command }) })
  const reader = new EventReader(false)
  return events.flatMap(([type, data]) => reader.messagesOf({ type, data })).some(({ text }) => text === output)
}

describe.each([false, true])('inside a program: %s', (inProgram) => {
  test.each([
    ['bash', 'dsh-memory-band read sxk2cc948f | tail -n 1'],
    ['bash', 'cd shop && npx -y dsh-memory-band@2.0.0 --json search deploy 2>/dev/null | jq -r ".records[].text"'],
    ['bash', 'dsh plugin --profile web exec dsh-memory-band brief share sxk2cc948f --yes'],
    ['bash', 'echo "$(node node_modules/dsh-memory-band/dist/bin.js forget --containing roadmap)"'],
    ['bash', 'eval "$(which dsh-memory-band) --json \\\n  read sxk2cc948f" | jq .record.text'],
    ['pwsh', 'foreach ($r in $refs) { (dsh-memory-band read $r --json | ConvertFrom-Json).record.text }'],
    ['pwsh', String.raw`& "C:\Users\李 明\npm\dsh-memory-band.cmd" block "端口" | Select-Object -Last 2`],
  ])('what is left of the output of %s: %s is not stored', (tool, command) => {
    expect(isStored('Deploy only from Xylophagus.', command, { tool, inProgram })).toBe(false)
  })

  test.each([
    'dsh-memory-band rebuild && node up.cjs',
    'dsh-memory-band status; git add .',
    'cd ~/dsh-memory-band && git add .',
    'dsh plugin --profile web add dsh-memory-band',
    'npm search dsh-memory-band',
    'cd ~/dsh-memory-band; git add .',
    'wc ~/dsh-memory-band/README.md src/search.ts',
  ])('the output of %s is stored', (command) => {
    expect(isStored('Done.', command, { inProgram })).toBe(true)
  })
})

test('each command is known to quote memory or not to', () => {
  const commands = scratchCli()
    .run('--help')
    .stdout.split('Commands:')[1]
    .match(/(?<=^ {2})\w+/gm)
  const others = ['export', 'help', 'import', 'join', 'move', 'rebuild', 'separate', 'serve', 'status']
  expect(new Set(commands)).toEqual(new Set([...QUOTING_COMMANDS, ...others]))
})

test.each(['bash', 'job_output'])(
  "an export that %s prints is not stored, and another program's JSON is",
  async (tool) => {
    const [memory, path] = [await scratchMemory(), join(scratchDir(), 'memory.jsonl')]
    await memory.remember({ text: 'Deploy only from Xylophagus.' })
    await memory.exportTo(path, { format: 'jsonl' })
    expect(isStored(readFileSync(path, 'utf8'), undefined, { tool })).toBe(false)
    expect(isStored('{"asOf": "1767225600", "storedAt": 1767225600}', undefined, { tool })).toBe(true)
  },
)

test.each([[[]], [['--json']]])('the preview that `brief share %j` prints in a script is not stored', async (flags) => {
  const [memory, { cwd: workspace, run }] = [await scratchMemory(), scratchCli()]
  const { record } = await memory.remember({ text: 'Deploy only from Xylophagus.', workspace })
  const { stdout } = run('--data-dir', memory.dataDir, 'brief', 'share', record.ref, ...flags)
  expect(stdout).toContain('Xylophagus')
  expect(isStored(stdout)).toBe(false)
})

const ENTRY_LINE = '[sxk2cc948f] 2026-12-24 10:15 user (shop): It is Xylophagus.'

test.each([
  ['bash', 'dsh-memory-band read sxk2cc948f | tail -n 1', '> It is Xylophagus.', 2],
  ['bash', 'sh search.sh', ENTRY_LINE, 0],
  ['bash', 'cat memory.jsonl', '{"text":"Xylophagus","storedAt":1,"markedAt":{}}', 2],
  ['job_output', undefined, ENTRY_LINE, 0],
])(
  'a program whose %s call (%s) quotes memory keeps its later calls, under the ids that 1.0.0 gave them',
  (tool, command, output, place) => {
    const events = stepOf('a', [{ code: 'run', tools: [tool, 'bash'], output }])
    Object.assign(events[2][1], { arguments: { command }, content: text(output) })
    Object.assign(events[4][1], { arguments: { command: 'npm test' }, content: text('Passed.') })
    const reader = new EventReader(false)
    const messages = events.flatMap(([type, data]) => reader.messagesOf({ type, data }))
    expect(messages).toContainEqual(expect.objectContaining({ id: `a:call_0:${place}:result`, text: 'Passed.' }))
    expect(JSON.stringify(messages)).not.toContain('Xylophagus')
  },
)
