// A few weeks of invented work, for `serve --demo` and the screenshots.

export const SHOP = '/demo/harbor-shop'
const DISPATCH = '/demo/配送调度'

type Turn = [user: string, assistant: string, ...runs: [command: string, output: string][]]

export interface DemoSession {
  daysAgo: number
  workspace: string
  title: string
  turns: Turn[]
}

const TEST_LOG = Array.from(
  { length: 400 },
  (_, at) => `✓ checkout › case ${at + 1} keeps the total (${(at % 9) + 1} ms)`,
).join('\n')

const NO_DATABASE = 'Error: connect ECONNREFUSED 127.0.0.1:5433\n[exit code: 1]'
const NO_ROUTES = "Error: Cannot find module './gen/routes.js'\n[exit code: 1]"

export const DEMO_SESSIONS: DemoSession[] = [
  {
    daysAgo: 27,
    workspace: SHOP,
    title: 'Set up staging',
    turns: [
      [
        'Set up staging for the shop. The staging port is 8140.',
        'Staging is up behind the proxy, with its own database.',
      ],
      ['The database pool size is 5.', 'Understood.'],
      ['Remember: releases are cut on Thursdays, never on a Friday.', 'Noted.'],
    ],
  },
  {
    daysAgo: 24,
    workspace: DISPATCH,
    title: '派单规则',
    turns: [
      ['派单优先给三公里内的骑手，超过 90 秒没人接再扩大范围', '已按两级半径实现，第二级是六公里。'],
      ['记住，灰度发布的暗号是“晚风十七”', '好的，记下了。'],
      ['地图服务商用的是云图', '明白。'],
      ['谢谢', '不客气。'],
    ],
  },
  {
    daysAgo: 21,
    workspace: SHOP,
    title: 'Flaky webhooks',
    turns: [
      [
        'Payment webhooks keep failing. Sort it out however you think best.',
        'Most failures come from one receiver that restarts every night. Decision: webhook retries back off exponentially, stop after 6 attempts, and then go to the dead-letter table.',
        ['grep -c timeout logs/webhooks.log', '214'],
      ],
      [
        'Careful: roundToCents must round half to even, because the accountants reconcile against it.',
        'I will leave its rounding as it is.',
      ],
    ],
  },
  {
    daysAgo: 18,
    workspace: DISPATCH,
    title: '超时告警',
    turns: [
      ['配送超时的告警阈值是 45 分钟', '已写进告警规则。'],
      ['注意 src/gen/routes.ts 是生成的，别手改，要改就跑 pnpm codegen', '明白。'],
      ['测试库的密码是 Demo#Only2468，连上去看看慢查询', '连上了。最慢的是按骑手统计的那条，缺一个联合索引。'],
    ],
  },
  {
    daysAgo: 15,
    workspace: SHOP,
    title: 'Checkout under load',
    turns: [
      ['Checkout stalls under load. What is our database pool size?', 'It is 5, and requests queue for a connection.'],
      ['Change the database pool size to 12.', 'Changed. The queue is gone at twice the usual traffic.'],
      ['Run the checkout tests', 'All 400 pass.', ['npm test -- checkout', TEST_LOG]],
      ['thanks!', 'Any time.'],
    ],
  },
  {
    daysAgo: 12,
    workspace: DISPATCH,
    title: '更换地图服务',
    turns: [
      ['地图服务商换成星途了，把路线接口迁过去', '路线和逆地理编码都迁好了，旧的密钥可以停用。'],
      [
        '在 routes.ts 里加一个取消订单的入口',
        '改的是生成脚本的模板，并重新跑了 pnpm codegen。',
        ['pnpm build', NO_ROUTES],
        ['pnpm codegen', 'Wrote src/gen/routes.ts'],
        ['pnpm build', 'Built in 2.1s'],
      ],
    ],
  },
  {
    daysAgo: 9,
    workspace: SHOP,
    title: 'Gift cards',
    turns: [
      ['Add gift cards to the cart.', 'Gift cards apply before tax, and a card can be used in part.'],
      [
        'Write a function that checks a Luhn digit',
        'Added isLuhnValid, with tests. They failed at first because the test database was not running.',
        ['npm test', NO_DATABASE],
        ['docker compose up -d db-test', 'Container db-test started'],
        ['npm test', '412 passed'],
      ],
      [
        'Simplify roundToCents while you are there',
        'I tidied it, and kept the half-to-even rounding that the accountants rely on.',
      ],
    ],
  },
  {
    daysAgo: 7,
    workspace: SHOP,
    title: 'Sale preparations',
    turns: [
      ['The database pool size is now 30, for the winter sale.', 'Applied to staging and production.'],
      ['Cache the category pages for five minutes.', 'They are cached, and a price change clears them.'],
    ],
  },
  {
    daysAgo: 4,
    workspace: DISPATCH,
    title: '骑手端离线',
    turns: [
      ['开始做骑手端的离线接单，先把本地队列搭起来', '本地队列搭好了，联网后的冲突合并还没写。'],
      ['今天先到这', '好的。'],
    ],
  },
  {
    daysAgo: 2,
    workspace: SHOP,
    title: 'Refund emails',
    turns: [
      [
        'Send an email when a refund is issued. And never commit directly to main.',
        'The email goes out once the provider confirms the refund.',
      ],
      ['When are our releases cut?', 'On Thursdays, so this can ship this week.'],
    ],
  },
  {
    daysAgo: 0.6,
    workspace: DISPATCH,
    title: '继续离线接单',
    turns: [
      ['上次那个接着弄吧', '继续离线接单：冲突时以服务端的派单为准，已经写完。'],
      ['我们之前定的灰度发布暗号是什么？', '是“晚风十七”。'],
      ['以后离线包一律不超过 2 MB', '记下了，构建时会检查。'],
      [
        '打个包看看大小。另外不管哪个项目，解释代码都用中文',
        '补跑了 pnpm codegen，离线包是 1.4 MB。',
        ['pnpm build', NO_ROUTES],
        ['pnpm codegen && pnpm build', 'offline.zip 1.4 MB'],
      ],
    ],
  },
  {
    daysAgo: 0.3,
    workspace: SHOP,
    title: 'Schema freeze',
    turns: [
      [
        'Remember: the schema freeze starts Monday, so no migrations after that.',
        'Noted. Two pending migrations should land before then.',
      ],
      [
        'Write the pending migrations for refunds and gift cards.',
        'The refund migration is written and passes on staging. The gift card one still needs its backfill.',
      ],
    ],
  },
  {
    daysAgo: 0.02,
    workspace: SHOP,
    title: 'Before the sale',
    turns: [
      ['Morning!', 'Good morning.'],
      ['What did we settle on for webhook retries?', 'Exponential backoff, six attempts, then the dead-letter table.'],
      [
        'Explain how a Bloom filter works',
        'It hashes each item to a few bits, so it can say "surely not" or "perhaps".',
      ],
      ['What is the database pool size these days?', 'It has been 30 since the sale preparations.'],
      [
        'Finish the backfill. And in any project, run the tests before you call it done.',
        'The backfill is in, and all 418 tests pass.',
        ['npm test', NO_DATABASE],
        ['docker compose up -d db-test && npm test', '418 passed'],
      ],
    ],
  },
]

export const DEMO_NOTES = [
  { text: 'Backend developer. Prefers short answers, with the diff first.', slot: 'user' },
  { text: '提交信息一律用英文，并以动词开头。', pinned: true, workspace: DISPATCH },
  { text: 'The payment sandbox resets at 02:00 UTC.', workspace: SHOP },
] as const
