// The link at the foot of DSH's sidebar. It runs in DSH's own page, on DSH's React.
type CreateElement = (tag: string, props: object, ...children: unknown[]) => unknown

interface Slots {
  inject(name: string, register: () => unknown): void
  register(options: { name: string; id: string }, component: (props: { wide: boolean }) => unknown): unknown
}

declare const __ModuleLoader__: {
  load(module: { id: string; factory(require: (name: 'react') => { createElement: CreateElement }): object }): void
}

const ID = 'dsh-memory-band'
const SLOT = 'sidebar.footer.action'
const STYLE = {
  display: 'flex',
  alignItems: 'center',
  gap: 8,
  height: 36,
  padding: '0 6px',
  color: 'var(--dsw-alias-label-primary)',
  fontSize: 14,
  textDecoration: 'none',
}

__ModuleLoader__.load({
  id: ID,
  factory(require) {
    const { createElement } = require('react')
    function Link({ wide }: { wide: boolean }): unknown {
      const label = (document.documentElement.lang || navigator.language).startsWith('zh') ? '记忆' : 'Memory'
      const icon = createElement('img', { src: `/${ID}/icon.svg`, alt: '', width: 18, height: 18 })
      return createElement(
        'a',
        { href: `/${ID}/`, target: '_blank', 'aria-label': label, style: STYLE },
        icon,
        wide && label,
      )
    }
    return {
      inject: ['slots'],
      apply: ({ slots }: { slots: Slots }) => slots.inject(SLOT, () => slots.register({ name: SLOT, id: ID }, Link)),
    }
  },
})
