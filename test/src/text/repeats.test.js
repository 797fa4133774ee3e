// The one table of pairs for the finder of repeats. It is model-labelled.
import { expect, test } from 'vitest'
import { scratchMemory } from '../../support/memory.js'

const REPLY = 'in its reply'
const LATER = 'in another session'

test.each([
  ['The Redis cache runs on port 6380.', 'I updated config/cache.yml to use port 6380.', REPLY, true],
  ['The Redis cache runs on port 6380.', 'The cache client in src/cache.ts connects to Redis on 6380.', LATER, true],
  ['The Redis cache runs on port 6380.', 'The Redis cache runs on port 6390.', LATER, false],
  ['The Redis cache runs on port 6380.', 'I moved the Redis cache from port 6380 to 6390.', LATER, false],
  ['The Redis cache runs on port 6380.', 'The bundle is now 6380 bytes smaller.', LATER, false],
  ['The staging port is 8140.', 'The production port is 8140.', LATER, false],
  ['The staging port is 8140.', 'Staging listens on port 8140, as deploy/staging.env says.', LATER, true],
  ['We use Redis for sessions.', 'We do not use Redis for sessions.', LATER, false],
  ['We use Redis for sessions.', 'Sessions are kept in Redis by src/auth/store.ts.', LATER, true],
  ['We deploy on Fridays.', 'We no longer deploy on Fridays.', REPLY, false],
  [
    'My manager Dana is leaving the team in March.',
    "The team's deploy script is now in scripts/deploy.sh.",
    REPLY,
    false,
  ],
  ['My manager Dana is leaving the team in March.', 'The package manager is pnpm 9.', REPLY, false],
  ['My manager Dana is leaving the team in March.', 'Sorry to hear about Dana.', REPLY, true],
  ['I have a job interview at Globex on Tuesday', 'You mentioned the Globex interview', LATER, true],
  ['I have a job interview at Globex on Tuesday', 'The nightly job runs on Tuesday.', LATER, false],
  ['I have a job interview at Globex on Tuesday', 'I have a job interview at Initech on Tuesday.', LATER, false],
  ['The metrics server is Grafana on host mon-01.', 'I checked the graphs in Grafana on mon-01.', LATER, true],
  ['My salary is 185000.', 'Your salary is 185,000.', LATER, true],
  ['Please commit and push the changes.', 'I committed and pushed the changes.', LATER, false],
  ['端口是 5433，负责人是王小明。', '好的，我已把 config/db.yml 的端口改成 5433。', REPLY, true],
  ['负责人是王小明。', '有问题可以找负责人王小明。', LATER, true],
  ['测试环境的端口是 8140。', '生产环境的端口是 8140。', LATER, false],
  ['会话存在 Redis 里。', '会话不存在 Redis 里。', LATER, false],
  ['数据库端口是 3306。', '数据库端口已从 3306 改为 3307。', REPLY, false],
  ['我周二要去字节跳动面试', '构建缓存放在 /var/cache/shop，每周二清理一次。', REPLY, false],
  ['我周二要去字节跳动面试', '你说过要去字节跳动面试。', LATER, true],
])('"%s", then "%s" %s: %s', async (said, sentence, where, isRepeat) => {
  const memory = await scratchMemory()
  const reply = `${sentence}\nAll 42 checks pass.`
  const [ref] = await memory.talk(where === REPLY ? [said, reply] : [said], { daysAgo: 20 })
  if (where === LATER) await memory.talk(['Go on.', reply])
  const ticked = ({ related }) =>
    related.flatMap(({ sentences }) => sentences.flatMap(({ text, ticked }) => (ticked ? text : [])))
  const previews = [
    await memory.previewForget({ id: ref }),
    await memory.previewMark({ ref, mark: 'neverInject' }),
    await memory.previewMark({ ref, mark: 'retracted' }),
  ]
  expect(previews.map(ticked)).toEqual(Array(3).fill(isRepeat ? [sentence] : []))
})
