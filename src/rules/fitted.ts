// Written by scripts/fit.js. Each number is what a unit of its signal adds to the log odds.
import type { RuleSignal } from './candidates.ts'

export const FITTED: Partial<Record<RuleSignal, number>> = {
  bias: -1.1,
  future: 2.17,
  lasting: 0.92,
  scope: 1.01,
  remember: 1.49,
  prohibition: 1.05,
  convention: 0.91,
  means: 0.63,
  contrast: 1.28,
  reproach: 1.14,
  universal: 0.55,
  inPassing: 0.57,
  manner: 1.7,
  habitual: 0.28,
  task: -0.89,
  layout: -1.44,
  figure: -0.95,
  length: -0.02,
  messageLength: -0.97,
  amongMomentary: -1.08,
}
