import { randomUUID } from 'node:crypto'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { nameOf, signatureOf } from '../../../src/text/errors.ts'
import { estimateTokens } from '../../../src/text/estimate.ts'
import { DAY, scratchMemory, WORKSPACE } from '../../support/memory.js'
import { readerOf } from '../../support/reader.js'

const failed = (output) => `[stderr]\n${output}\n[exit code: 1]`
const refused = (port, pid = 4121) =>
  failed(
    `(node:${pid}) Error: connect ECONNREFUSED 127.0.0.1:${port}\n    at connect (node:net:1615:16)\n1 test failed`,
  )

const run = (command, output = '(no output)', tool = 'bash') => [
  { role: 'tool', tool, text: `${tool}(${JSON.stringify({ command })})` },
  { role: 'tool', tool, text: output },
]
const say = (text) => [{ role: 'user', text }]
const edit = (path) => [
  { role: 'tool', tool: 'edit', text: `edit(${JSON.stringify({ file_path: path, new_string: 'private draft' })})` },
  { role: 'tool', tool: 'edit', text: 'Updated.' },
]

/** Records a request, the steps and a closing reply, and returns the messages. */
async function work(
  memory,
  steps,
  { closing = 'The test database was not running.', workspace = WORKSPACE, after = [] } = {},
) {
  const said = [
    { role: 'user', text: 'Run the tests.' },
    ...steps.flat(),
    { role: 'assistant', text: closing },
    ...after,
  ]
  const messages = said.map((message, at) => ({
    ...message,
    id: randomUUID(),
    time: Date.now() - 20 * DAY + at * 1000,
  }))
  await memory.record({ id: randomUUID(), workspace }, messages)
  return messages
}

const CURE = [
  run('npm test', refused(5433)),
  run('docker ps', 'CONTAINER ID'),
  run('docker start nothing', failed('Error: No such container: nothing')),
  run('docker compose up -d db', 'Container shop-db Started'),
  edit('test/setup.js'),
  run('npm test 2>&1', '12 passed'),
]

const session = { id: 'now', workspace: WORKSPACE }
const remedy = async (memory, output, shown = '') =>
  (await memory.prepareRemedies({ session, outputs: [output], context: { messageIds: [], shown } }))[0]?.text ?? ''

test('an error that was got past brings what was done and said, once, and none of the output', async () => {
  const memory = await scratchMemory()
  await work(memory, CURE)
  const text = await remedy(memory, refused(5433, 977))

  expect(text).toMatch(
    /^<memory kind="remedy"[^]*docker compose up -d db\n.*edit test\/setup.js\n.*then it passed[^]*not running/,
  )
  expect(text).not.toMatch(/docker ps|docker start|shop-db|12 passed|ECONNREFUSED|private draft/)
  expect(await remedy(memory, refused(5433), text)).toBe('')
})

test.each([
  'Tests fail with ECONNREFUSED 127.0.0.1:5433, any idea?',
  '测试又挂了：\nError: connect ECONNREFUSED 127.0.0.1:5433\n    at connect (node:net:1700:2)',
])('so does a paste of it: %s', async (question) => {
  const memory = await scratchMemory()
  await work(memory, CURE)
  const blocks = await memory.prepareTurn({ session, question, context: { messageIds: [], shown: '' } })
  expect(blocks.find(({ kind }) => kind === 'remedy').text).toContain('docker compose up -d db')
  expect(await memory.ask(question)).toContain('docker compose up -d db')
  expect(await memory.ask(question.replace('5433', '6379'))).not.toContain('docker')
})

describe('there is no remedy', () => {
  const missing = (name) => failed(`Error: Cannot find module '${name}'`)
  const unlinked = (name) => failed(`error: linking with 'cc' failed\n  = note: /usr/bin/ld: cannot find -l${name}`)
  test.each([
    ['for another port', CURE, refused(6379)],
    ['for another module', [run('node a.js', missing('left')), run('npm i left'), run('node a.js')], missing('right')],
    [
      'for another library',
      [run('cargo build', unlinked('ssl')), run('apt install libssl-dev'), run('cargo build')],
      unlinked('pq'),
    ],
    ['where the success was only a look at the version', [CURE[0], CURE[3], run('npm test --version')], refused(5433)],
    [
      'where a pipe hid another failure',
      [CURE[0], CURE[3], run('npm test | tail -1', 'Tests: 5 failed')],
      refused(5433),
    ],
    [
      'where the user went on to other things',
      [CURE[0], say('Delete the old branches.'), CURE[3], say('Update the readme.'), CURE[5]],
      refused(5433),
    ],
    ['where the exit code was swallowed', [CURE[0], CURE[3], run('npm test 2>/dev/null || true')], refused(5433)],
    [
      'where only another part of the line passed',
      [run('npm test && git status', refused(5433)), CURE[3], run('git status')],
      refused(5433),
    ],
    [
      'where it passed in another folder',
      [run('cd api && node t.js', refused(5433)), run('rm -rf api/node_modules'), run('cd web && node t.js')],
      refused(5433),
    ],
    [
      'where the output went to a file',
      [CURE[0], CURE[3], run('npm test > out.log 2>&1; echo $?', '1')],
      refused(5433),
    ],
    [
      'where it had not ended',
      [
        CURE[0],
        CURE[3],
        run('npm test', '[still running after 100ms; moved to background job bash-3]\nThe command keeps running.'),
      ],
      refused(5433),
    ],
    [
      'where all that came between was to publish or destroy',
      [CURE[0], run('gh pr merge 418 --squash'), run('git checkout -b next'), run('rm -rf uploads'), CURE[5]],
      refused(5433),
    ],
    [
      'where another script passed',
      [run('node server.js', refused(5433)), edit('probe.js'), run('node probe.js')],
      refused(5433),
    ],
    [
      'where it was fed something else',
      [run('psql < a.sql', refused(5433)), CURE[3], run('psql < b.sql')],
      refused(5433),
    ],
    ...['set -e; npm test && echo ok; echo done', 'set -o pipefail; bash -c "npm test | tail -1"'].map((line) => [
      `where \`${line}\` hid a failure`,
      [CURE[0], CURE[3], run(line, 'Tests: 5 failed')],
      refused(5433),
    ]),
    ...[
      '(npm test) > out.log; echo done',
      'npm test & echo started',
      'npm test | grep -c refused',
      'npm test; echo $?',
    ].map((line) => [`where \`${line}\` could not show the error`, [CURE[0], CURE[3], run(line, '1')], refused(5433)]),
    ...[
      'npm run deploy:prod',
      'git -C ../site push',
      'aws s3 rm s3://b/x',
      'docker compose down -v',
      'git checkout main && git pull',
      'rm -rf src/build/keys',
    ].map((line) => [`where only \`${line}\` came between`, [CURE[0], run(line), CURE[5]], refused(5433)]),
    ['without a success', CURE.slice(0, -1), refused(5433)],
    [
      'where a pipe hid that it still failed',
      [...CURE.slice(0, -1), run('npm test | tail', 'Error: connect ECONNREFUSED 127.0.0.1:5433')],
      refused(5433),
    ],
    ['where it passed by luck', [CURE[0], CURE[1], CURE[5]], refused(5433)],
    ...[
      '1 test failed',
      'AssertionError: expected 4 to be 2 // Object.is equality',
      'Error: expect(received).toBe(expected) // Object.is equality',
      'npm error code ELIFECYCLE',
    ].map((line) => [`for "${line}"`, [run('npm test', failed(line)), edit('a.js'), run('npm test')], failed(line)]),
  ])('%s', async (_, steps, output) => {
    const memory = await scratchMemory()
    await work(memory, steps)
    expect(await remedy(memory, output)).toBe('')
  })

  test('from another workspace', async () => {
    const memory = await scratchMemory()
    await work(memory, CURE, { workspace: '/work/other' })
    expect(await remedy(memory, refused(5433))).toBe('')
  })

  test('for an error that something else cured each time', async () => {
    const memory = await scratchMemory()
    const output = failed("TypeError: Cannot read properties of undefined (reading 'id')")
    const cure = (file) => work(memory, [run('npm test', output), edit(file), run('npm test')])
    await cure('cart.js')
    expect(await remedy(memory, output)).toContain('cart.js')
    for (const file of ['user.js', 'order.js']) await cure(file)
    expect(await remedy(memory, output)).toBe('')
  })
})

test('a command that was changed is its own cure, in PowerShell too', async () => {
  const memory = await scratchMemory()
  const output = failed('Error: error:0308010C:digital envelope routines::unsupported')
  const cured = '$env:NODE_OPTIONS="--openssl-legacy-provider"; npm run build'
  await work(memory, [run('npm run build', output, 'pwsh'), run(cured, 'Built.', 'pwsh')])
  expect(await remedy(memory, output)).toContain(cured)
})

test('it follows marks and forgetting, and brings an objection to the closing words', async () => {
  const memory = await scratchMemory()
  const messages = await work(memory, CURE, { after: [{ role: 'user', text: 'No, that broke staging.' }] })
  const idOf = (text) => messages.find((message) => message.text.includes(text)).id
  expect(await remedy(memory, refused(5433))).toContain('that broke staging')

  await memory.mark(idOf('compose up'), { neverInject: true })
  await memory.mark(idOf('not running'), { retracted: true })
  expect(await remedy(memory, refused(5433))).toMatch(/^(?![^]*(?:compose|not running))[^]*setup\.js/)
  await memory.forget({ id: idOf('ECONNREFUSED') })
  expect(await remedy(memory, refused(5433))).toBe('')
})

test("the user's own cure is quoted, and so is a pipe that changed something, without its password", async () => {
  const memory = await scratchMemory()
  await work(memory, [
    CURE[0],
    say('I opened the firewall myself.'),
    run('echo "swordfish" | sudo -S service pg start'),
    CURE[5],
  ])
  expect(await remedy(memory, refused(5433))).toMatch(
    /firewall myself[^]*echo "\[secret\]" \| sudo -S service pg start/,
  )
})

test('a long cure is cut to 200 tokens, and keeps its last steps', async () => {
  const memory = await scratchMemory()
  const steps = Array.from({ length: 30 }, (_, at) => run(`./configure --step ${at} ${'--with-feature '.repeat(40)}`))
  await work(memory, [CURE[0], ...steps, CURE[5]])
  const text = await remedy(memory, refused(5433))
  expect(estimateTokens(text)).toBeLessThanOrEqual(200)
  expect(text).toContain('--step 29')
})

test('a signature is free of process ids, times and temporary paths', () => {
  const lineOf = ([pid, date, name, root]) =>
    `${date.toISOString()} [${pid}] Error: EACCES: permission denied, open '${root}${name}' after ${pid}ms (pid ${pid})`
  const parts = fc.tuple(
    fc.nat(99_999),
    fc.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true }),
    fc.stringMatching(/^[\w-]{1,12}$/),
    fc.constantFrom('/tmp/', '/var/folders/x/', 'C:\\Users\\li\\AppData\\Local\\Temp\\'),
  )
  const isSame = (own) => nameOf(signatureOf(lineOf(own))) === 'error eacces permission denied open after'
  return fc.assert(fc.property(parts, isSame), { seed: 12 })
})

const javac = (name) => `Main.java:5: error: cannot find symbol\n    ${name} x;\n    ^\n  symbol:   class ${name}`
const nullPointer = (at) => `Exception in thread "main" java.lang.NullPointerException\n\tat com.shop.${at}(X.java:14)`
const goLog = (day, port) => `2026/12/${day} 10:11:12 dial tcp 127.0.0.1:${port}: connect: connection refused`
const notFound = (name) => `FileNotFoundError: No such file or directory: '/home/me/shop/tmp/${name}'`

test.each([
  [javac('Gson'), javac('Gson'), javac('OrderDto')],
  [nullPointer('Cart.total'), nullPointer('Cart.total'), nullPointer('Mail.send')],
  [
    "Error: Cannot find module 'zod'\nRequire stack:",
    "Error: Cannot find module 'zod'\nplease fix this for me",
    "Error: Cannot find module 'ky'",
  ],
  [goLog(11, 5432), goLog(19, 5432), goLog(11, 6379)],
  [notFound('cache.db'), `E   ${notFound('cache.db')}`, notFound('dev.pem')],
  ['bash: jq: 未找到命令', '脚本无法运行\nbash: jq: 未找到命令', 'bash: yq: 未找到命令'],
  [
    'error: invalid source release: 21',
    "I can't build:\nerror: invalid source release: 21",
    'error: invalid source release: 17',
  ],
])('an error is told from others of its kind: %j', async (stored, same, other) => {
  const memory = await scratchMemory()
  await work(memory, [run('make', failed(stored)), run('./mend.sh'), run('make')])
  expect(await remedy(memory, failed(stored))).toContain('mend.sh')
  expect(await memory.ask(same)).toContain('mend.sh')
  expect(await remedy(memory, failed(other))).toBe('')
  expect(await memory.ask(other)).not.toContain('mend.sh')
})

test('a look at a script is not its success, and steps for a later error are left out', async () => {
  const memory = await scratchMemory()
  const denied = failed('bash: ./deploy.sh: Permission denied')
  await work(memory, [
    run('./deploy.sh', denied),
    run('ls -l ./deploy.sh'),
    run('chmod +x ./deploy.sh'),
    run('./deploy.sh', failed("KeyError: 'REGION'")),
    edit('settings.py'),
    run('./deploy.sh'),
  ])
  expect(await remedy(memory, denied)).toMatch(/chmod \+x \.\/deploy.sh\n.*ran: \.\/deploy.sh \(then it passed/)
})

test('a cure that the user rejected never comes alone, though the reply was a mere "Done."', async () => {
  const memory = await scratchMemory()
  await work(memory, CURE, { closing: 'Done.', after: say('No, never start containers on this machine.') })
  expect(await remedy(memory, refused(5433))).toContain('never start containers')
})

test.each([
  ['npm test 2>&1 | tail -5', 'exit code unknown'],
  ['npm test; echo done', 'exit code unknown'],
  ['set -o pipefail; npm test | tail -5', 'then it passed'],
  ['cd . && CI=1 timeout 60 npm test --silent && echo done', 'then it passed'],
])('of `%s` it claims only: %s', async (command, claim) => {
  const memory = await scratchMemory()
  await work(memory, [CURE[0], CURE[3], run(command, '12 passed')])
  expect((await remedy(memory, refused(5433))).match(/exit code unknown|then it passed/g)).toEqual([claim])
})

test('a failure that a pipe hid has its cure, and so has a step that removes what the error names', async () => {
  const memory = await scratchMemory()
  const locked = "fatal: Unable to create '.git/index.lock': File exists."
  await work(memory, [run('git add . 2>&1 | tail', locked), run('rm .git/index.lock'), run('git add .')])
  expect(await remedy(memory, failed(locked))).toContain('rm .git/index.lock')
})

test('a file that was converted cures the same error in another file', async () => {
  const memory = await scratchMemory()
  const undecodable = (byte, at) =>
    failed(`UnicodeDecodeError: 'utf-8' codec can't decode byte ${byte} in position ${at}: invalid start byte`)
  await work(memory, [
    run('python importer.py a.csv', undecodable('0xb0', 12)),
    run('iconv -f gbk -t utf-8 a.csv > a.utf8.csv'),
    run('python importer.py a.utf8.csv'),
  ])
  expect(await remedy(memory, undecodable('0xc4', 301))).toMatch(/iconv[^]*a\.utf8\.csv \(this one passed/)
})

test('a patch is quoted by its files', async () => {
  const memory = await scratchMemory()
  const input =
    '*** Begin Patch\n*** Update File: src/db.ts\n@@\n-private draft\n*** Add File: .env.test\n+x\n*** End Patch'
  const patch = [`apply_patch(${JSON.stringify({ input })})`, 'Done.'].map((text) => ({
    role: 'tool',
    tool: 'apply_patch',
    text,
  }))
  await work(memory, [CURE[0], patch, CURE[5]])
  expect(await remedy(memory, refused(5433))).toContain('apply_patch src/db.ts .env.test\n')
})

test.each([
  ['with the commands', CURE, true],
  ['alone', [CURE[0]], false],
])("a model's note of the fix comes %s, for that error only", async (_, steps, hasCommands) => {
  const memory = await scratchMemory()
  await work(memory, steps)
  const fix = { kind: 'fix', statement: 'ECONNREFUSED in tests means that Postgres is down.', quote: 'was not running' }
  await memory.extractFacts(readerOf({ facts: [fix] }))
  const text = await remedy(memory, refused(5433))
  expect([text.includes(fix.statement), text.includes('compose up')]).toEqual([true, hasCommands])
  expect(await remedy(memory, refused(6379))).toBe('')
})

test('the fix for a pasted error comes when it is pasted again, and not for another behind the same words', async () => {
  const memory = await scratchMemory()
  const paste = (error) => `With this code I get this error:\n${error}\nWhat now?`
  const fix = {
    kind: 'fix',
    statement: 'The error about a missing member went once settings were typed.',
    quote: 'typed',
  }
  await memory.teach([paste("'dict' has no 'save' member"), 'I typed the settings.'], { facts: [fix] })
  const remedies = ["'dict' has no 'save' member", 'Line too long'].map(
    async (error) => (await memory.turn(paste(error))).remedy,
  )
  expect(await Promise.all(remedies)).toEqual([expect.stringContaining(fix.statement), undefined])
})

test.each([
  ['npm test', 'rm -rf node_modules package-lock.json && npm install', 'npm test'],
  ['npm test', 'docker rm -f pg && docker run --name pg postgres', 'npm test && git push'],
  ['make -j$(nproc)', './mend.sh', 'make -j$(nproc)'],
  ['python3 -m pytest', './mend.sh', 'uv run pytest'],
])('`%s` is cured by `%s`, as `%s` shows', async (first, step, last) => {
  const memory = await scratchMemory()
  await work(memory, [run(first, refused(5433)), run(step), run(last)])
  const text = await remedy(memory, refused(5433))
  expect([step, 'then it passed', 'git push'].map((part) => text.includes(part))).toEqual([true, true, false])
})

test('of two errors in one exchange, a fix comes only for the one that it names', async () => {
  const memory = await scratchMemory()
  const missing = (name) => failed(`Error: Cannot find module '${name}'`)
  await work(memory, [run('node a.js', missing('sharp')), run('node b.js', missing('canvas'))])
  const fix = { kind: 'fix', statement: 'Cannot find module sharp: install libvips.', quote: 'was not running' }
  await memory.extractFacts(readerOf({ facts: [fix] }))
  expect([await remedy(memory, missing('sharp')), await remedy(memory, missing('canvas'))]).toEqual([
    expect.stringContaining('libvips'),
    '',
  ])
})

test('showing a line of a call releases nothing that the line does not quote', async () => {
  const memory = await scratchMemory()
  const text = `edit(${JSON.stringify({ file_path: 'test/setup.js', new_string: 'The customer is Zorblax Limited.' })})`
  await memory.record(session, [{ id: 'call', role: 'tool', tool: 'edit', text }])
  await memory.hidePhrase({ phrase: 'Zorblax' })
  await memory.mark('call', { neverInject: false, passage: 'assistant ran: edit test/setup.js' })
  expect(await memory.search('Zorblax', { forModel: true })).toEqual([])
})

test('a piped step stays in the cure, though its output sounds like a failure', async () => {
  const memory = await scratchMemory()
  const pull = run('docker pull postgres:16 2>&1 | tail -5', "Unable to find image 'postgres:16' locally")
  await work(memory, CURE.toSpliced(1, 0, pull))
  expect(await remedy(memory, refused(5433))).toContain('docker pull')
})

test('recall finds the remedy for an error that has a password in it, as a turn does', async () => {
  const memory = await scratchMemory()
  const error = 'Error: connect ECONNREFUSED postgres://app:Xk29fjq8Lm3z@db.example.test:5433/shop'
  await work(memory, [run('npm test', failed(error)), run('docker compose up -d db'), run('npm test', '12 passed')])
  expect((await memory.recall(error, { workspace: WORKSPACE })).text).toContain('docker compose up -d db')
})
