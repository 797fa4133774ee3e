// A process that records the ids given on its standard input, or numbered ones for ever, and prints each once it is stored.
import { createInterface } from 'node:readline'
import { openMemory } from '../../dist/memory.js'

const [dataDir, name] = process.argv.slice(2)
const memory = await openMemory({ dataDir })
const record = (id) =>
  memory.record({ id: 'session', workspace: '/work' }, [
    { id, role: 'user', text: `message ${id} ${'padding '.repeat(200)}` },
  ])

if (name) {
  for (let count = 0; ; count++) {
    await record(`${name}x${count}`)
    console.log(`${name}x${count}`)
  }
}
console.log('ready')
for await (const id of createInterface({ input: process.stdin })) {
  const outcome = await record(id).then(
    () => 'stored',
    ({ code }) => code,
  )
  console.log(JSON.stringify({ outcome, problems: (await memory.condition()).problems }))
}
await memory.close()
