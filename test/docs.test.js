// The manual's examples run, and its links lead somewhere.
import { exec } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { delimiter, dirname, join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { configSchema } from '../src/model/config.ts'
import { scratchDir, scratchServer } from './support/memory.js'

const PAGES = ['README.md', 'README.zh.md', 'CHANGELOG.md', ...readdirSync('docs').map((name) => `docs/${name}`)]

const examplesIn = (page, language) =>
  Array.from(
    readFileSync(page, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms')),
    ([, code]) => code,
  )

async function shell(script, cwd = scratchDir()) {
  const { url, memory } = await scratchServer()
  const [BASE, TOKEN] = url.split('/?token=')
  const PATH = dirname(process.execPath) + delimiter + process.env.PATH
  const env = { ...process.env, PATH, BASE, TOKEN, BIN: resolve('dist/bin.js'), DSH_MEMORY_BAND_DIR: memory.dataDir }
  const prelude = 'set -e\ndsh-memory-band() { node "$BIN" "$@"; }\n'
  return (await promisify(exec)(prelude + script, { cwd, env, shell: 'bash' })).stdout
}

test.each([
  ['docs/commands.md', /note: The staging port is 8140[^]*Erased 1/],
  ['docs/backup.md', /Imported \(backup\)/],
  ['docs/api.md', /"excerpt":"The printer is named Gutenberg/],
])('the commands in %s run', async (page, output) => {
  expect(await shell(examplesIn(page, 'sh').join(''))).toMatch(output)
})

test("the library's example runs", async () => {
  const [code] = examplesIn('docs/api.md', 'js')
  expect(await shell(`node --input-type=module <<'END'\n${code}END`, '.')).toContain(
    'user: Our mascot is called Pemberton.',
  )
})

test('every config key is documented', () => {
  const page = readFileSync('docs/config.md', 'utf8')
  expect(Object.keys(configSchema.shape).filter((key) => !page.includes(`| \`${key}\``))).toEqual([])
})

test('every link to a section leads to a heading', () => {
  const anchorsOf = (page) =>
    Array.from(readFileSync(page, 'utf8').matchAll(/^#+ (.*)/gm), ([, heading]) =>
      heading
        .toLowerCase()
        .replaceAll(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
  const broken = PAGES.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!http)([^)#]*)#([^)]+)/g)]
      .filter(([, target, anchor]) => !anchorsOf(target ? join(dirname(page), target) : page).includes(anchor))
      .map(([link]) => `${page}: ${link}`),
  )
  expect(broken).toEqual([])
})

test('every local link leads to a file', () => {
  const targets = PAGES.flatMap((page) =>
    Array.from(readFileSync(page, 'utf8').matchAll(/\]\((?!http)([^)#]+)/g), ([, target]) =>
      join(dirname(page), target),
    ),
  )
  expect(
    [...targets, ...JSON.parse(readFileSync('screenshots.json', 'utf8'))].filter((path) => !existsSync(path)),
  ).toEqual([])
})
