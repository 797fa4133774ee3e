// Plays a project's sessions as a host would, turn by turn.

/** Yields each human turn with its blocks. `read` is called after each session, or with `lag` after the next one's first turn. */
export async function* play(memory, project, { read, lag }) {
  for (const { id, messages } of project.sessions) {
    const session = { id, workspace: `/projects/${project.id}` }
    let shown = ''
    let previous
    let recorded = 0
    for (const [at, message] of messages.entries()) {
      if (message.role !== 'user') continue
      if (at > recorded) await memory.record(session, messages.slice(recorded, at))
      recorded = at
      const messageIds = messages.slice(0, at + 1).flatMap((said) => (said.role === 'tool' ? [] : said.id))
      const turn = {
        session,
        question: message.text,
        previous,
        context: { messageIds, shown },
        now: message.time,
        timeZone: 'UTC',
      }
      const blocks = (await memory.prepareTurn(turn)).filter(({ text }) => text)
      const opens = previous === undefined
      yield { message, blocks, opens }
      shown += blocks.map(({ text }) => `${text}\n`).join('')
      previous = message.text
      if (lag && opens) await read()
    }
    await memory.record(session, messages.slice(recorded))
    await memory.idle()
    if (!lag) await read()
  }
}
