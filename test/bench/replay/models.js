// The reading model of a replay: recorded answers, or a live endpoint. Each is an `ask` for `extractFacts`.

/** It gives what was recorded for the prompt's messages. A fact can be replaced or repeated only if the prompt lists it. */
export function recordedModel(memory, { facts, repeats, stretches }) {
  const statements = new Map(facts.map(({ id, statement }) => [id, statement]))
  return async ({ prompt }) => {
    const refs = new Map()
    const aliases = new Map()
    for (const line of prompt.split('\n').map((json) => JSON.parse(json))) {
      if (line.statement) aliases.set(line.statement, line.id)
      if (line.ref) refs.set((await memory.read(line.ref)).record.id, line.ref)
    }
    const aliasOf = (id) => aliases.get(statements.get(id)) ?? []
    const found = facts.filter(({ source }) => refs.has(source))
    // A fact that the same batch replaces is never written, and its successor replaces what it would have.
    const replaced = new Set(found.flatMap(({ replaces = [] }) => replaces))
    const withEarlier = (ids = []) =>
      ids.flatMap((id) => [id, ...withEarlier(found.find((fact) => fact.id === id)?.replaces)])
    return JSON.stringify({
      facts: found
        .filter(({ id }) => !replaced.has(id))
        .map(({ id: _, source, replaces, ...fields }) => ({
          ...fields,
          ref: refs.get(source),
          replaces: withEarlier(replaces).flatMap(aliasOf),
        })),
      repeats: repeats
        .filter(({ source }) => refs.has(source))
        .flatMap(({ id, source, quote }) =>
          [aliasOf(id)].flat().map((alias) => ({ id: alias, ref: refs.get(source), quote })),
        ),
      handover: stretches.findLast(({ ids }) => ids.some((id) => refs.has(id)))?.handover,
    })
  }
}

/** Any OpenAI-compatible endpoint. Its key, if it needs one, is in FACTS_API_KEY. */
export function liveModel(url, model) {
  return async ({ system, prompt }) => {
    const messages = [
      { role: 'system', content: system },
      { role: 'user', content: prompt },
    ]
    const response = await fetch(`${url}/chat/completions`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', authorization: `Bearer ${process.env.FACTS_API_KEY ?? ''}` },
      body: JSON.stringify({ model, messages }),
    })
    if (!response.ok) throw new Error(`${url} answered ${response.status}`)
    return (await response.json()).choices[0].message.content
  }
}
