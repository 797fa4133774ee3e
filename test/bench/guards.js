// What 200 guards add to a call that matches none: `node test/bench/guards.js`.
import { deedOf } from '../../src/text/calls.ts'
import { GuardSet } from '../../src/text/guards.ts'

const ROUNDS = 2000
const guards = new GuardSet(
  Array.from({ length: 200 }, (_, at) => ({ commands: [`npm run job${at}`], paths: [`src/part${at}/**/*.gen.ts`] })),
)
const CALLS = {
  'a command': ['bash', { command: 'cd web && CI=1 npm run test -- --watch=false 2>&1 | tail -20' }],
  'a 10 KB here-document': ['bash', { command: `cat > docs/notes.md <<'EOF'\n${'Some words.\n'.repeat(850)}EOF` }],
  'a write': ['write', { file_path: '/work/shop/src/cart/views/total.ts', content: 'x'.repeat(50_000) }],
}

function microsecondsOf([tool, args]) {
  const times = Array.from({ length: ROUNDS }, () => {
    const started = performance.now()
    guards.brokenBy(deedOf(tool, args, '/work/shop'), '/work/shop', ['/work/shop'])
    return Math.round(1000 * (performance.now() - started))
  }).sort((a, b) => a - b)
  return { 'median, µs': times[ROUNDS / 2], 'p95, µs': times[0.95 * ROUNDS] }
}

console.table(Object.fromEntries(Object.entries(CALLS).map(([name, call]) => [name, microsecondsOf(call)])))
