/** Named numbers: the signals of a turn or a sentence, or a weight for some of them. */
export type Signals<Name extends string> = Record<Name, number>

export function weigh<Name extends string>(signals: Signals<Name>, weights: Partial<Signals<NoInfer<Name>>>): number {
  let sum = 0
  for (const name of Object.keys(weights) as Name[]) sum += weights[name]! * signals[name]
  return sum
}
