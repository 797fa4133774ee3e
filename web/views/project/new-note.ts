import { h, type JSX } from 'preact'
import { api, post } from '../../api.ts'
import { type Fields, Form } from '../../components/actions.ts'
import { field } from '../../components/fields.ts'
import { NoteFields, placementIn } from '../../components/note-fields.ts'
import { outcomeOfNote } from '../../components/revise.ts'
import { html } from '../../html.ts'
import { usePanel } from '../../panel.ts'

/** Without a workspace, it starts as a note for all. */
export function NewNote({ workspace }: { workspace: string | null }): JSX.Element {
  const { words } = usePanel()
  const { notes } = words
  function run({ text, ...fields }: Fields): Promise<string> {
    const given = Object.entries(placementIn(fields, { workspace })).filter(([, value]) => value !== null)
    return post(api.add, { text, ...Object.fromEntries(given) }).then(outcomeOfNote(words))
  }
  return h(
    Form,
    { run, clears: ['text', 'expiresAt'], style: 'stack new-note' },
    html`
      ${field(notes.text, html`<textarea name="text" rows="2" placeholder=${notes.example} />`)}
      ${h(NoteFields, { workspace })}
      <div class="actions"><button class="solid">${notes.add}</button></div>
    `,
  )
}
