import { execFileSync, execSync } from 'node:child_process'
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { openMemory } from '../../lib/memory.ts'
import { blocksIn, createHost } from '../support/host.js'
import { gitAddress, packTarball, PROJECT } from '../support/install.js'
import { DAY, scratchDir } from '../support/memory.js'

const SOURCES = { 'the tarball': (folder) => packTarball(folder).path, 'a git address': gitAddress }

describe.each(Object.keys(SOURCES))('installed from %s', (source) => {
  test('headless DSH, with no web server, answers from an earlier session in its first request', async () => {
    const host = await createHost()
    onTestFinished(() => host.close())
    await host.install('headless', SOURCES[source](host.root))

    await host.headless('记住，我们的项目暗号是 TEST-CODE-7F3A')
    const asked = await host.headless('我们之前约定过的项目暗号是什么？')
    expect(
      blocksIn(asked)
        .join()
        .match(/TEST-CODE-7F3A/g),
    ).toHaveLength(1)

    const workspace = host.workspace
    const memory = await openMemory({ dataDir: host.dataDir })
    const time = Date.now() - 31 * DAY
    await memory.record({ id: 'old', workspace }, [
      { id: 'zh', role: 'user', text: '记住，压测集群的代号是 北极狐-42', time },
      { id: 'en', role: 'user', text: 'Remember, our mascot is called Pemberton.', time: time + DAY / 2 },
    ])
    await memory.close()
    expect(blocksIn(await host.headless('我们之前定的压测集群代号是什么？')).join()).toContain('北极狐-42')
    expect(blocksIn(await host.headless('what is the mascot called?')).join()).toContain('Pemberton')
    expect(blocksIn(await host.headless('在吗'), 'recall')).toEqual([])
    expect(host.model.steps()).toHaveLength(5)
  })

  test('the command, the library and its types work outside the checkout, with scripts disabled', () => {
    const folder = scratchDir()
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
    execSync(`npm install --ignore-scripts --prefer-offline "${SOURCES[source](folder)}"`, {
      cwd: folder,
      stdio: 'pipe',
    })
    expect(existsSync(join(folder, 'node_modules/better-sqlite3/build/Release'))).toBe(false)
    execSync('npx --no dsh-memory-band add "The mascot is Pemberton" --data-dir store', { cwd: folder, stdio: 'pipe' })

    writeFileSync(
      join(folder, 'use.ts'),
      `import { openMemory } from 'dsh-memory-band/memory'
       const memory = await openMemory({ dataDir: 'store' })
       const [hit] = await memory.search('mascot', { limit: 1 })
       // @ts-expect-error a text is not a number
       const wrong: number = hit?.text
       console.log(wrong)
       await memory.close()`,
    )
    const node = (...args) => execFileSync(process.execPath, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' })
    node(
      join(PROJECT, 'node_modules/typescript/bin/tsc'),
      '--strict',
      '--module',
      'nodenext',
      '--target',
      'es2024',
      'use.ts',
    )
    expect(node('use.js')).toBe('The mascot is Pemberton\n')
  })
})

test('the package holds only what runs', () => {
  const { files } = packTarball(scratchDir())
  const allowed = /^(?:dist\/|assets\/(?:icon\.svg|locale\/)|cordis\.patch\.yml|package\.json|LICENSE|README)/
  expect(files.filter((file) => !allowed.test(file))).toEqual([])
})
