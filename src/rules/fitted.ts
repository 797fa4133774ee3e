// Written by scripts/fit.js. Each number is what a unit of its signal adds to the log odds.
import type { RuleSignal } from './candidates.ts'

export const FITTED: Partial<Record<RuleSignal, number>> = {
  bias: -1.06,
  future: 2.15,
  lasting: 0.96,
  scope: 0.99,
  remember: 1.5,
  prohibition: 1.05,
  convention: 0.9,
  means: 0.61,
  contrast: 1.26,
  reproach: 1.13,
  universal: 0.57,
  inPassing: 0.56,
  manner: 1.74,
  habitual: 0.34,
  task: -0.95,
  layout: -1.47,
  figure: -0.89,
  length: 0,
  messageLength: -1.02,
  amongMomentary: -1.08,
}
