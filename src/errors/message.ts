// What goes wrong travels as a code and its values, and is put into words where it is shown.
import { en } from './en.ts'
import { zh } from './zh.ts'

export const LANGUAGES = ['en', 'zh'] as const
export type Language = (typeof LANGUAGES)[number]
export type MessageCode = keyof typeof en

type Value = string | number | Message | Message[]

export interface Message {
  code: MessageCode
  values?: Record<string, Value>
}

type NamesIn<Template> = Template extends `${string}{${infer Name}}${infer Rest}` ? Name | NamesIn<Rest> : never
type ValuesOf<Code extends MessageCode> = [NamesIn<(typeof en)[Code]>] extends [never]
  ? []
  : [values: Record<NamesIn<(typeof en)[Code]>, Value>]

export const message = <Code extends MessageCode>(code: Code, ...[values]: ValuesOf<Code>): Message =>
  values ? { code, values } : { code }

/** What is wrong with one field of an input. */
export const ofField = (field: string, fault: Message): Message => message('field', { field, fault })

export const isMessageCode = (text: string): text is MessageCode => Object.hasOwn(en, text)

const SEPARATORS = { en: '; ', zh: '；' }

/** `labelOf` gives a field the name that a form shows it by. */
export function say({ code, values }: Message, language: Language = 'en', labelOf = (field: string) => field): string {
  return { en, zh }[language][code].replaceAll(/\{(\w+)\}/g, (_, name: string) => {
    const value = values![name]!
    if (typeof value !== 'object') return name === 'field' ? labelOf(String(value)) : String(value)
    return [value]
      .flat()
      .map((inner) => say(inner, language, labelOf))
      .join(SEPARATORS[language])
  })
}
