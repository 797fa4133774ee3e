import { pathToFileURL } from 'node:url'
import { expect } from 'vitest'
import { faultsOf, openPage, test } from '../support/page.js'

for (const [width, colorScheme] of [
  [1280, 'light'],
  [390, 'dark'],
]) {
  test(`the home page shows its pictures in both languages, and loads nothing from outside: ${width} px`, async () => {
    const page = await openPage(pathToFileURL('site/index.html').href, {
      colorScheme,
      viewport: { width, height: 800 },
    })
    for (const [heading, other] of [
      [/say things twice/, '中文'],
      [/长期记忆/, 'English'],
    ]) {
      expect(await page.getByRole('heading', { level: 1 }).allInnerTexts()).toEqual([expect.stringMatching(heading)])
      expect(await page.getByRole('img').evaluateAll((images) => images.map((image) => image.naturalWidth))).toEqual(
        Array(4).fill(1200),
      )
      expect(await faultsOf(page)).toEqual([])
      await page.getByRole('link', { name: other }).click()
    }
  })
}
