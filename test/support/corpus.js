// A seeded corpus in both languages, with word frequencies that fall off as real ones do.

export function seededRandom(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0
    let mixed = Math.imul(seed ^ (seed >>> 15), 1 | seed)
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32
  }
}

const COMMON = {
  en: 'the a to and of is in we it for that write function list add test file fix error code use what my'.split(' '),
  zh: '的 了 是 我们 在 一个 把 写 函数 测试 文件 问题 什么 列表'.split(' '),
}
const SYLLABLES = 'ba ke di mo ru sa te li no pu ra ve zi ko hu ne'.split(' ')
const VOCABULARY = 200_000

function spell(rank, language) {
  if (rank < COMMON[language].length) return COMMON[language][rank]
  if (language === 'zh') return String.fromCodePoint(0x4e00 + ((rank * 7) % 3001), 0x4e00 + ((rank * 13) % 2999))
  return Array.from(rank.toString(16), (digit) => SYLLABLES[parseInt(digit, 16)]).join('')
}

const spelled = { en: Array(VOCABULARY), zh: Array(VOCABULARY) }
const wordAt = (rank, language) => (spelled[language][rank] ??= spell(rank, language))

export function corpus(seed = 1) {
  const random = seededRandom(seed)
  const language = () => (random() < 0.35 ? 'zh' : 'en')
  const words = (count, tongue) =>
    Array.from({ length: count }, () => wordAt(Math.floor(VOCABULARY ** random()) - 1, tongue)).join(
      tongue === 'zh' ? '' : ' ',
    )
  const text = (sentences, tongue) =>
    Array.from(
      { length: sentences },
      () => words(6 + Math.floor(random() * 14), tongue) + (tongue === 'zh' ? '。' : '. '),
    ).join('')

  return {
    /** Sessions of 20 messages, an hour apart and ending a year ago. */
    *sessions(messages) {
      const start = Date.now() - (messages / 20 + 24 * 365) * 3_600_000
      for (let number = 0; number < messages / 20; number++) {
        const tongue = language()
        yield {
          id: `session-${seed}-${number}`,
          messages: Array.from({ length: 20 }, (_, at) => ({
            id: `message-${seed}-${number}-${at}`,
            role: at % 2 ? 'assistant' : 'user',
            text: text(1 + Math.floor(random() * (at % 2 ? 14 : 3)), tongue),
            time: start + number * 3_600_000 + at * 30_000,
          })),
        }
      }
    },
    paste: () => text(120, 'en').slice(0, 5000),
  }
}

export async function fill(memory, messages, workspace, seed) {
  for (const session of corpus(seed).sessions(messages))
    await memory.record({ id: session.id, workspace }, session.messages)
}
