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

/** A folder may import from those before it. */
const ORDER = [
  'errors',
  'model',
  'runtime',
  'text',
  'wording',
  'search',
  'store',
  'policy',
  'indexing',
  'workspaces',
  'archive',
  'brief',
  'guards',
  'remedies',
  'acts',
  'embeddings',
  'retrieval',
  'blocks',
  'project',
  'transfer',
  'api',
]
const folderOf = (path) => /^src\/([^/]+)\//.exec(path)?.[1]

/** These are given all that they work on. */
const PURE = /^src\/(?:text|wording|search)\//

test('every folder of src has its place in one order, so none is in a circle', () => {
  const core = files.filter(({ path }) => path.startsWith('src/'))
  expect(new Set(core.map(({ path }) => folderOf(path)))).toEqual(new Set(ORDER))
  const rank = (path) => ORDER.indexOf(folderOf(path))
  expect(imports.filter(({ from, to }) => from.startsWith('src/') && rank(to) > rank(from))).toEqual([])
})

const RULES = [
  ['src knows nothing of the shell, HTTP or DSH', /^src\//, /^(?:lib\/|web\/|hono|@hono|@deepseek-ai|node:http)/],
  ['only the store uses SQLite', /^(?!src\/store\/)/, /^better-sqlite3/],
  [
    'the shell reaches the core through its operations',
    /^(?:lib|web)\//,
    /^src\/(?!(?:api|errors|model|runtime|text|wording)\/)/,
  ],
  ['only one file of the shell loads the core', /^(?!src\/|lib\/worker\/local)/, /^src\/api\/(?:core|open|status)\./],
  ['the stages of search, text and wording do no I/O', PURE, /^(?:node:(?!path)|src\/runtime\/)/],
  ['only that and the plugin know DSH', /^(?!lib\/(?:index|host\/|dsh\/|worker\/local))/, /^lib\/(?:dsh|host)\//],
]

test.each(RULES)('%s', (_, importer, forbidden) => {
  const theirs = imports.filter(({ from }) => importer.test(from))
  expect(theirs).not.toEqual([])
  expect(theirs.filter(({ to }) => forbidden.test(to))).toEqual([])
})

test('the shell takes only types from the table of operations, and the panel only types from the server', () => {
  const values = imports.filter(({ typeOnly }) => !typeOnly)
  expect(values.filter(({ from, to }) => !from.startsWith('src/') && to === 'src/api/operations.ts')).toEqual([])
  expect(
    values.filter(
      ({ from, to }) =>
        from.startsWith('web/') && /^(?:lib\/|node:|src\/(?!text\/terminal|model\/|errors\/|wording\/))/.test(to),
    ),
  ).toEqual([])
})

const filesMatching = (pattern, within = /^/) =>
  files.filter(({ path, code }) => within.test(path) && pattern.test(code)).map(({ path }) => path)

test('pure code reads no clock and no dice', () => {
  expect(filesMatching(/\.now\(|new Date\(\)|Math\.random/, PURE)).toEqual([])
})

test('one file stores entries, and one withholds them', () => {
  expect(filesMatching(/\binsertEntry\(/, /^(?!src\/store\/)/)).toEqual(['src/policy/admission.ts'])
  const deciders =
    /^(?:lib(?!\/reports)|src\/(?:policy|archive|brief|remedies|acts|search|embeddings|retrieval|blocks))\//
  expect(filesMatching(/\.retracted\b|!\w*\.?neverInject|\.neverInject\b/, deciders)).toEqual([
    // It only tells whether a change of mark is one.
    'src/acts/flags.ts',
    'src/policy/visibility.ts',
  ])
})
