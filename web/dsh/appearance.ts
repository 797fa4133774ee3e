// How DSH's page looks now. Its marks and the panel in its frame both follow this.
import type { Language } from '../../lib/memory.ts'

export type Theme = 'light' | 'dark'

/** The panel's colours, by the tokens of DSH's that stand in for them. */
const TOKENS = { page: 'bg-base', surface: 'bg-layer-1', line: 'border-l2', ink: 'label-primary' }

/** The browser's, unless a page says another. */
export const languageOf = (page?: Document): Language =>
  (page?.documentElement.lang || navigator.language).startsWith('zh') ? 'zh' : 'en'

export const themeOf = ({ documentElement }: Document): Theme =>
  getComputedStyle(documentElement).colorScheme === 'dark' ? 'dark' : 'light'

/** By the panel's custom property; empty for a token that the host lacks. */
export const coloursOf = ({ body }: Document): [property: string, value: string][] =>
  Object.entries(TOKENS).map(([ours, theirs]) => [
    `--${ours}`,
    getComputedStyle(body).getPropertyValue(`--dsw-alias-${theirs}`),
  ])

/** Returns the way to stop. */
export function watchAppearance({ documentElement, body }: Document, onChange: () => void): () => void {
  const observer = new MutationObserver(onChange)
  for (const element of [documentElement, body]) observer.observe(element, { attributes: true })
  return () => observer.disconnect()
}
