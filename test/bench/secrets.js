// The masker's catch rate, and its false alarms on real files: node test/bench/secrets.js FOLDER... [--show]
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { MASK } from '../../src/text/markers.ts'
import { Masker } from '../../src/text/secrets/mask.ts'
import { SECRETS } from '../support/secrets.js'

const caught = SECRETS.filter(([text, secret]) => !new Masker().mask(text).includes(secret))
console.log(`Caught ${caught.length} of ${SECRETS.length} invented secrets`)

const totals = { files: 0, lines: 0, masked: 0 }
for (const folder of process.argv.slice(2).filter((arg) => arg !== '--show')) {
  for (const file of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    if (!file.isFile() || !/(?<!\.min)\.(?:md|js|ts|py|go|ya?ml)$/.test(file.name)) continue
    const text = readFileSync(join(file.parentPath, file.name), 'utf8')
    const changed = new Masker()
      .mask(text)
      .split('\n')
      .filter((line) => line.includes(MASK) && !text.includes(line))
    totals.files++
    totals.lines += text.split('\n').length
    totals.masked += changed.length
    if (!process.argv.includes('--show')) continue
    for (const line of changed)
      console.log(line.slice(Math.max(0, line.indexOf(MASK) - 50), line.indexOf(MASK) + 30).trim())
  }
}
console.log(`Masked ${totals.masked} of ${totals.lines} lines in ${totals.files} files`)
