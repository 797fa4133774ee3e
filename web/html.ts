import htm from 'htm'
import { h, type JSX } from 'preact'

/** For elements only. Components are called through `h`, which the type checker can see into. */
export const html = htm.bind(h) as (strings: TemplateStringsArray, ...values: unknown[]) => JSX.Element

export const valueOf = (event: Event): string => (event.currentTarget as HTMLInputElement).value

/** A submit handler that is given the form's fields, and clears them if it returns true. */
export const onFields =
  (handle: (fields: Record<string, string | undefined>) => Promise<boolean>) =>
  async (event: SubmitEvent): Promise<void> => {
    event.preventDefault()
    const form = event.currentTarget as HTMLFormElement
    if (await handle(Object.fromEntries(new FormData(form)) as Record<string, string>)) form.reset()
  }
