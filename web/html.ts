import htm from 'htm'
import { h, type JSX } from 'preact'

/** For elements only. Components are called through `h`, which the type checker can see into. */
export const html = htm.bind(h) as (strings: TemplateStringsArray, ...values: unknown[]) => JSX.Element

export const valueOf = (event: Event): string => (event.currentTarget as HTMLInputElement).value
