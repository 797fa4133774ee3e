// What stands in the place of a secret, and of a passage that a person has erased.
export const MASK = '[secret]'
export const GAP = '[forgotten]'
