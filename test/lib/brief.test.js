// The project's page without the panel.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchCli } from '../support/cli.js'
import { scratchDir } from '../support/memory.js'
import { mount } from '../support/stand-in-host.js'

const SAID = ['Use pnpm.', 'Write no comments.']

test.each(['/memory brief', 'the command line'])(
  '%s prints the page, and keeps, drops, accepts and shares',
  async (way) => {
    const { memory, command, tool } = await mount()
    const workspace = scratchDir()
    const session = { header: { id: 's', version: 0, cwd: workspace }, deriveMessages: () => [] }
    const cli = scratchCli()
    const brief = async (...words) =>
      way === '/memory brief'
        ? command(session, ['brief', ...words].join(' '))
        : cli.run('--data-dir', memory.dataDir, 'brief', '--workspace', workspace, ...words).stdout
    const idOf = async (text) => new RegExp(`\\[(\\w+)\\] .*${text}`).exec(await brief())[1]
    const facts = SAID.map((text) => ({ kind: 'rule', statement: text, quote: text }))
    await memory.teach([SAID.join(' '), 'Fine.'], { facts }, { workspace })

    await brief('keep', await idOf('pnpm'))
    await brief('drop', await idOf('comments'))
    expect(await brief()).toMatch(/## Notes\n.*pnpm.*\n\n## Marked wrong\n.*comments/)

    const proposal = { action: 'remember', text: 'Use bun.', replaces: await idOf('pnpm') }
    expect(JSON.stringify(await tool(session, proposal))).toContain('only a proposal')
    await brief('accept', await idOf('proposes'))
    expect(await brief('share', await idOf('bun'))).toMatch(/\+ - Use bun\.[^]*Nothing was written/)
    await brief('share', await idOf('bun'), '--yes')
    expect(readFileSync(join(workspace, 'AGENTS.md'), 'utf8')).toContain('- Use bun.\n')
    expect(await brief()).toMatch(/Use bun.*in AGENTS\.md/)
  },
)
