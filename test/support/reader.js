// A scripted stand-in for the model that reads conversations.

export const linesOf = (prompt) => prompt.split('\n').map((line) => JSON.parse(line))

/**
 * Gives each item whose `quote` is in a message of the prompt, citing the last such. Known facts are named by a part of
 * their statement, in `replaces`, `id`, `by` and `ids`. A call to tidy gets `merges`, `moot` and `conflicts` alone.
 */
export function answerTo(
  prompt,
  { facts = [], repeats = [], retires = [], contradicts = [], merges = [], moot = [], conflicts = [], handover },
) {
  const lines = linesOf(prompt)
  const idOf = (part) => lines.find(({ statement, written }) => (statement ?? written)?.includes(part))?.id
  const cited = (items) =>
    items.flatMap((item) => {
      const message = lines.findLast(({ text }) => text?.includes(item.quote))
      return message ? { ref: message.ref, ...item } : []
    })
  const named = ({ id, by, ids, ...rest }) => ({ ...rest, id: id && idOf(id), by: by && idOf(by), ids: ids?.map(idOf) })
  if (!lines.some(({ ref }) => ref))
    return JSON.stringify({ merges: merges.map(named), moot: moot.map(named), conflicts: conflicts.map(named) })
  return JSON.stringify({
    facts: cited(facts).map(({ replaces = [], also = [], ...fact }) => ({
      kind: 'decision',
      ...fact,
      also: cited(also),
      replaces: replaces.flatMap((part) => idOf(part) ?? []),
    })),
    repeats: cited(repeats).map(named),
    retires: cited(retires).map(named),
    contradicts: cited(contradicts).map(named),
    handover,
  })
}

/** An `ask` for `extractFacts`, which keeps the prompts that it was given. */
export function readerOf(script = {}) {
  const ask = async ({ prompt }) => (ask.prompts.push(prompt), answerTo(prompt, script))
  return Object.assign(ask, { prompts: [] })
}
