// What the components in DSH's page share. They are made with DSH's own React.
import type { Language } from '../../lib/memory.ts'
import { languageOf, watchAppearance } from './appearance.ts'

export interface React {
  createElement: (type: unknown, props: object | null, ...children: unknown[]) => unknown
  useState: <Value>(initial: Value) => [Value, (next: Value) => void]
  useEffect: (effect: () => () => void, dependencies: unknown[]) => void
}

export type Component = (props: { wide?: boolean; sessionId: string; messageId: string }) => unknown

export interface Kit extends React {
  icon: unknown
  button: (name: string, props: object, ...children: unknown[]) => unknown
  useLanguage: () => Language
}

export function kitOf({ createElement: h, useState, useEffect }: React): Kit {
  const outline = { fill: 'none', stroke: 'currentColor', strokeWidth: 1.3, strokeLinejoin: 'round' }
  return {
    createElement: h,
    useState,
    useEffect,
    icon: h(
      'svg',
      { viewBox: '0 0 16 16', width: 16, height: 16, 'aria-hidden': true },
      h('path', { d: 'M4 2h8v12l-4-3-4 3z', ...outline }),
    ),
    button: (name, props, ...children) =>
      h('button', { type: 'button', className: `memory-band-control memory-band-${name}`, ...props }, ...children),
    useLanguage() {
      const [language, setLanguage] = useState(languageOf(document))
      useEffect(() => watchAppearance(document, () => setLanguage(languageOf(document))), [])
      return language
    },
  }
}
