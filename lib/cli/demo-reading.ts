// What a model might make of the demo's sessions. The demo calls none.
import type { Ask } from '../../src/api/extract-facts.ts'
import type { Bans } from '../../src/model/entry.ts'
import type { FactKind } from '../../src/model/fact.ts'

interface Extras extends Bans {
  /** A part of the known fact's statement. */
  replaces?: string
  everywhere?: boolean
}

type DemoFact = [kind: FactKind, statement: string, quote: string, extras?: Extras]

interface DemoReading {
  facts?: DemoFact[]
  done: string
  open?: string
}

/** By the session's title. */
export const DEMO_READINGS: Record<string, DemoReading> = {
  'Set up staging': {
    facts: [
      ['fact', 'Staging runs on port 8140, behind the proxy, with its own database.', 'The staging port is 8140'],
      ['decision', 'The database pool has 5 connections.', 'pool size is 5'],
      ['rule', 'Cut releases on Thursdays, never on a Friday.', 'releases are cut on Thursdays'],
    ],
    done: 'Set up staging for the shop.',
  },
  派单规则: {
    facts: [
      ['decision', '派单先找三公里内的骑手，90 秒无人接单再扩大到六公里。', '派单优先给三公里内的骑手'],
      ['decision', '地图服务商是云图。', '地图服务商用的是云图'],
    ],
    done: '实现了两级半径的派单。',
  },
  'Flaky webhooks': {
    facts: [
      [
        'rule',
        'roundToCents must round half to even, since the accountants reconcile against it.',
        'must round half to even',
      ],
    ],
    done: 'Traced the failing payment webhooks to a receiver that restarts every night, and added retries.',
  },
  超时告警: {
    facts: [
      [
        'rule',
        '不要手改 src/gen/routes.ts，它由 pnpm codegen 生成。',
        'src/gen/routes.ts 是生成的，别手改',
        { paths: ['src/gen/routes.ts'] },
      ],
    ],
    done: '设置了配送超时告警，并查看了慢查询。',
    open: '按骑手统计的查询还缺一个联合索引。',
  },
  'Checkout under load': {
    facts: [
      [
        'decision',
        'The database pool has 12 connections, since checkout stalled with 5.',
        'pool size to 12',
        { replaces: 'pool has' },
      ],
    ],
    done: 'Cured the stall in checkout with a larger pool. Its 400 tests pass.',
  },
  更换地图服务: {
    facts: [['decision', '地图服务商已从云图换成星途。', '地图服务商换成星途了', { replaces: '云图' }]],
    done: '路线和逆地理编码迁到了星途，并加了取消订单的入口。',
  },
  'Gift cards': {
    facts: [
      [
        'fix',
        'npm test fails with ECONNREFUSED until the test database is running.',
        'the test database was not running',
      ],
    ],
    done: 'Added gift cards to the cart. They apply before tax.',
  },
  'Sale preparations': {
    facts: [
      [
        'decision',
        'The database pool has 30 connections, for the winter sale.',
        'pool size is now 30',
        { replaces: 'pool has' },
      ],
    ],
    done: 'Enlarged the pool, and cached the category pages for five minutes.',
  },
  骑手端离线: { done: '为骑手端的离线接单搭好了本地队列。', open: '联网后的冲突合并还没写。' },
  'Refund emails': {
    facts: [
      [
        'rule',
        'Never commit directly to main.',
        'never commit directly to main',
        { commands: ['git push origin main'] },
      ],
    ],
    done: 'An email now goes out once the provider confirms a refund.',
  },
  继续离线接单: {
    facts: [
      ['rule', '离线包不得超过 2 MB。', '以后离线包一律不超过 2 MB'],
      ['rule', '解释代码时用中文。', '解释代码都用中文', { everywhere: true }],
    ],
    done: '写完了离线接单的冲突合并，以服务端的派单为准。离线包是 1.4 MB。',
  },
  'Schema freeze': {
    facts: [
      ['fact', 'The schema freeze starts on Monday, with no migrations after it.', 'the schema freeze starts Monday'],
    ],
    done: 'Wrote the refund migration, which passes on staging.',
    open: 'The gift card migration needs its backfill.',
  },
  'Before the sale': {
    facts: [
      [
        'rule',
        'Run the tests before calling a change done.',
        'run the tests before you call it done',
        { everywhere: true },
      ],
    ],
    done: 'Finished the gift card backfill. All 418 tests pass.',
  },
}

export function readAsScripted({ facts = [], done, open = '' }: DemoReading): Ask {
  return async ({ prompt }) => {
    const lines: Partial<Record<'id' | 'statement' | 'ref' | 'text', string>>[] = prompt
      .split('\n')
      .map((line) => JSON.parse(line))
    return JSON.stringify({
      facts: facts.map(([kind, statement, quote, { replaces, ...extras } = {}]) => ({
        ...extras,
        kind,
        statement,
        quote,
        ref: lines.find(({ text }) => text?.includes(quote))?.ref,
        replaces: lines.filter((line) => replaces && line.statement?.includes(replaces)).map(({ id }) => id),
      })),
      handover: { done, open },
    })
  }
}
