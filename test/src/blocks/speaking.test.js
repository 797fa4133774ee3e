// What recall must not drop, and when it must speak or be silent, in a store of a few sessions.
import { expect, test } from 'vitest'
import { scratchMemory, WORKSPACE } from '../../support/memory.js'

async function smallStore() {
  const memory = await scratchMemory()
  await memory.talk(['Add a footer to the home page.', 'I added it in web/footer.ts, with the year and the address.'], {
    daysAgo: 30,
  })
  await memory.talk(['把导出按钮挪到右上角', '已经挪好了，改的是 web/orders/toolbar.ts。'], { daysAgo: 25 })
  return memory
}

test.each([
  [
    'Does the refund migration pass on staging?',
    'The refund migration passes on the staging database.',
    'The refund migration does not pass on the staging database.',
  ],
  [
    'Which services retry webhooks?',
    'The billing service retries failed webhooks with a backoff.',
    'The shipping service retries failed webhooks with a backoff.',
  ],
  [
    'What does the archive job select?',
    'The archive job selects rows where status = done.',
    'The archive job selects rows where status != done.',
  ],
])('lines that differ in a word or a sign are both given: %s', async (question, ...replies) => {
  const memory = await smallStore()
  for (const [at, reply] of replies.entries())
    await memory.talk(['Have a look at that.', reply], { daysAgo: 0.5 - at / 10 })
  for (const text of [await memory.ask(question), (await memory.band({ workspace: WORKSPACE })).text])
    for (const reply of replies) expect(text).toContain(reply)
})

test.each([
  [
    '上传报S52013是怎么回事',
    'S52013 表示文件超过了网关的 8 MB 限制。在 gateway/limits.yml 里调大 max_body 即可。',
    '又出现s52013了',
    'max_body',
  ],
  [
    'what is E4471 about',
    'E4471 means that the lease has expired. I raised lease_seconds in worker/config.yml.',
    'got e4471 once more, on my laptop this morning',
    'lease_seconds',
  ],
])('an identifier that few entries have is reason enough to speak: %s', async (asked, answer, again, cure) => {
  const memory = await smallStore()
  await memory.talk([asked, answer], { daysAgo: 20 })
  expect(await memory.ask(again)).toContain(cure)
})

test.each([
  ['hi, good evening! how are things?', 'hi, good evening! how are things? The login page is blank.'],
  ['hi, good evening! how are things?', 'Good evening! How are things? Please fix the login page.'],
  ['Muchas gracias', 'Muchas gracias, ahora arregla la página de inicio de sesión.'],
  [
    'hi, good evening! how are things?',
    'hi, good evening! how are things?',
    'Good evening! All is well. What shall we work on?',
  ],
  [
    'hi, good evening! how are things?',
    'Good evening, how are things? Fix the login.',
    'Good evening! Things are fine. I fixed web/login.ts.',
  ],
  ['Muchas gracias', 'Muchas gracias', 'De nada. Avísame si necesitas algo más.'],
  ['Muchas gracias', 'Funciona. Muchas gracias!'],
  ['Vielen Dank!', 'Vielen Dank! Jetzt bitte die Anmeldeseite reparieren.'],
  ['Bonjour, comment ça va ?', 'Bonjour, comment ça va ? La page de connexion est vide.'],
])(
  'a courtesy draws nothing, though an old message has it: %s / %s',
  async (courtesy, old, reply = 'I fixed the import in web/login.ts, and the page renders again.') => {
    const memory = await smallStore()
    await memory.talk([old, reply], { daysAgo: 20 })
    expect(await memory.ask(courtesy)).toBe('')
  },
)
