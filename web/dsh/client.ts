// The plugin's entry in DSH's page.
import { NAME } from '../../src/model/product.ts'
import { Answers } from './answers.ts'
import { controlsOf } from './controls.ts'
import css from './controls.css'
import type { React } from './kit.ts'
import { PanelWindow } from './window.ts'

interface Context {
  effect(setUp: () => () => void): unknown
  slots: {
    /** Calls back once the host has declared the slot, and so never if it lacks it. */
    inject(name: string, register: () => unknown): void
    register(options: { name: string; id: string; order: number }, component: unknown): unknown
  }
}

declare const __ModuleLoader__: {
  load(module: { id: string; factory(require: (name: 'react') => React): object }): void
}

/** DSH guards a component as it renders, but not what a plugin does as it loads. */
function guarded(work: () => unknown): unknown {
  try {
    return work()
  } catch (error) {
    console.error(`${NAME}:`, error)
    return () => {}
  }
}

function apply(ctx: Context, react: React): void {
  const answers = new Answers()
  // Receipts have a window of their own, so that opening one loses no draft in the panel.
  const panel = new PanelWindow(() => answers.refresh())
  const receipt = new PanelWindow(() => answers.refresh())
  ctx.effect(() => {
    const style = document.head.appendChild(Object.assign(document.createElement('style'), { textContent: css }))
    return () => [style, panel, receipt].forEach((part) => part.remove())
  })
  for (const [name, component] of Object.entries(controlsOf(react, { panel, receipt }, answers)))
    guarded(() =>
      ctx.slots.inject(name, () => guarded(() => ctx.slots.register({ name, id: NAME, order: 100 }, component))),
    )
}

__ModuleLoader__.load({
  id: NAME,
  factory: (require) => ({
    inject: ['slots'],
    apply: (ctx: Context) => void guarded(() => apply(ctx, require('react'))),
  }),
})
