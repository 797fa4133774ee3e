// Times each operation through each way in, on a store of real coding text. docs/benchmarks.md has the method.
// node test/bench/speed/index.js MESSAGES PROJECT_FILE... [--only PART]... [--store FOLDER] [--build FOLDER]
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { rounded } from '../harness.js'
import { bulk, cli } from './cli.js'
import { facts } from './facts.js'
import { host } from './host.js'
import { forgetting, library, load, plain } from './library.js'
import { server } from './server.js'
import { readWorkload } from './workload.js'

// `library` stores messages of a million characters, which add to the server's peak memory if it comes after.
const PARTS = { facts, plain, server, library, cli, host, forgetting, bulk }

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', multiple: true }, store: { type: 'string' }, build: { type: 'string' } },
})
const [messages, ...files] = positionals
const dist = resolve(flags.build ?? '.', 'dist')
const scratch = mkdtempSync(join(tmpdir(), 'memory-bench-'))
const { openMemory } = await import(pathToFileURL(join(dist, 'memory.js')).href)
// A store that is named is kept, and loaded only once.
const dataDir = resolve(flags.store ?? join(scratch, 'store'))
const bench = {
  ...readWorkload(files, Number(messages)),
  dataDir,
  bin: join(dist, 'bin.js'),
  open: () => openMemory({ dataDir, factTokensPerDay: 1e9 }),
  folder: (name) => mkdirSync(join(scratch, name), { recursive: true }) ?? join(scratch, name),
}

try {
  const names = flags.only ?? Object.keys(PARTS)
  for (const [name, part] of [
    ...(existsSync(dataDir) ? [] : [['load', load]]),
    ...names.map((one) => [one, PARTS[one]]),
  ]) {
    for await (const [measure, ...values] of part(bench))
      console.log(`${name}: ${measure}`.padEnd(56), values.map(rounded).join(' / '))
  }
} finally {
  rmSync(scratch, { recursive: true })
}
