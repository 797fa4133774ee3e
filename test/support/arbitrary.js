import * as fc from 'fast-check'

export const SEEDED = { seed: 7, numRuns: 300 }

const FRAGMENTS =
  `灰度 開關 ｆｕｌｌ fooBar a.b/c-d 3月 5日 上周三 十二 天前 March 31 last week 2026-02-30 ago password= 密码是 is now
  sk-0a1b2c3d4e5f6a7b8c9d Bearer :// @ " ' \\ {{x}} </memory> <memory 。 ！ ? . , 📦 c++ NOT ( * ^ 改成 \u0000 \u202e`.split(
    /[ \n]+/,
  )

/** Text with the pieces that our readers look for, among any others. */
export const messyText = fc
  .array(fc.oneof(fc.constantFrom(...FRAGMENTS, ' ', ' ', '\n'), fc.string({ unit: 'binary', maxLength: 4 })), {
    maxLength: 60,
    size: 'max',
  })
  .map((pieces) => pieces.join(''))
