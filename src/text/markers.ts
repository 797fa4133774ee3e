// What stands in the place of text that is not stored: a secret, a passage that a person has erased, memory's own output.
export const MASK = '[secret]'
export const GAP = '[forgotten]'

/** In the place of a shell's result that quotes memory. Without one, its call would take the next call's result. */
export const OUTPUT_LEFT_OUT = '(output not stored)'
