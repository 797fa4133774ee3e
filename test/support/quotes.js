// Whether a text has most of a labelled quotation, whatever its spacing and punctuation.

export function shinglesOf(text) {
  const letters = text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]/gu, '')
  return new Set(Array.from(letters, (letter, at) => letters.slice(at, at + (letter > '\u2e80' ? 2 : 5))))
}

export function quotesOneOf(quotes) {
  const wanted = quotes.map(({ quote }) => shinglesOf(quote))
  return (shingles) => wanted.some((parts) => parts.intersection(shingles).size >= 0.7 * parts.size)
}
