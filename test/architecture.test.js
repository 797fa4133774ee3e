import { readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { expect, test } from 'vitest'

const files = ['src', 'lib', 'web']
  .flatMap((root) => readdirSync(root, { recursive: true }).map((name) => `${root}/${name.replaceAll('\\', '/')}`))
  .filter((path) => path.endsWith('.ts'))
  .map((path) => ({ path, code: readFileSync(path, 'utf8') }))

const imports = files.flatMap(({ path, code }) =>
  Array.from(code.matchAll(/^(?:import|export) (type )?[^'=]*?from '([^']+)'/gm), ([, type, target]) => ({
    from: path,
    to: target.startsWith('.') ? posix.join(posix.dirname(path), target) : target,
    typeOnly: type !== undefined,
  })),
)

const RULES = [
  ['src knows nothing of the shell, HTTP or DSH', /^src\//, /^(?:lib\/|web\/|hono|@hono|@deepseek-ai|node:http)/],
  ['only the store uses SQLite', /^(?!src\/store\/)/, /^better-sqlite3/],
  ['only the worker entry loads the core', /^(?!src\/memory\/|lib\/worker\/entry)/, /^src\/memory\//],
  ['only the core uses the store', /^(?!src\/(?:memory|store)\/)/, /^src\/store\//],
  ['the store does not retrieve or word', /^src\/store\//, /^src\/(?:retrieve|wording)\//],
  ['retrievers, text and wording do no I/O', /^src\/(?:retrieve|text|wording)\//, /^node:/],
  ['text is below retrieval and wording', /^src\/text\//, /^src\/(?:retrieve|wording)\//],
  [
    'only the plugin and the worker entry know DSH',
    /^(?!lib\/(?:index|host\/|dsh\/|worker\/entry))/,
    /^lib\/(?:dsh|host)\//,
  ],
  ['the panel takes nothing but the contract', /^web\//, /^(?:src\/|node:|lib\/(?!routes\/contract))/],
]

test.each(RULES)('%s', (_, importer, forbidden) => {
  const theirs = imports.filter(({ from }) => importer.test(from))
  expect(theirs).not.toEqual([])
  expect(theirs.filter(({ to }) => forbidden.test(to))).toEqual([])
})

test('the panel imports only types from the server', () => {
  expect(
    imports.filter(({ from, to, typeOnly }) => from.startsWith('web/') && to.startsWith('lib/') && !typeOnly),
  ).toEqual([])
})

test('retrievers and text read no clock and no dice', () => {
  const impure = files.filter(
    ({ path, code }) => /^src\/(?:retrieve|text)\//.test(path) && /\.now\(|new Date\(\)|Math\.random/.test(code),
  )
  expect(impure.map(({ path }) => path)).toEqual([])
})
