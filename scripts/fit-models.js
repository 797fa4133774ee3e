// What is fitted: each model's signals, and what each kind of example counts for in it.
const STEPS = 1500

/** Minimises by Adam, from the loss's gradient, with a ridge on every weight but the bias. */
function minimise(names, ridge, gradientAt) {
  const [weights, mean, square] = [0, 0, 0].map(() => new Float64Array(names.length))
  for (let step = 1; step <= STEPS; step++) {
    const gradient = gradientAt(weights)
    for (const [at, name] of names.entries()) {
      const slope = gradient[at] + (name === 'bias' ? 0 : ridge * weights[at])
      mean[at] = 0.95 * mean[at] + 0.05 * slope
      square[at] = 0.999 * square[at] + 0.001 * slope ** 2
      weights[at] -= (0.2 * (1.02 - step / STEPS) * mean[at]) / Math.sqrt(square[at] / (1 - 0.999 ** step) + 1e-12)
    }
  }
  return Object.fromEntries(names.map((name, at) => [name, weights[at]]))
}

const rowOf = (signals, names) => Float64Array.from(names, (name) => signals[name])

function dot(row, weights) {
  let sum = 0
  for (let at = 0; at < row.length; at++) sum += row[at] * weights[at]
  return sum
}

function addTo(gradient, row, factor) {
  for (let at = 0; at < row.length; at++) gradient[at] += factor * row[at]
}

/** Weighted logistic regression. A row's weight is below 0 for a negative example. */
const logistic = (names, ridge, rows) =>
  minimise(names, ridge, (weights) => {
    const gradient = new Float64Array(names.length)
    for (const { row, weight } of rows)
      addTo(gradient, row, Math.abs(weight) * (1 / (1 + Math.exp(-dot(row, weights))) - (weight > 0)))
    return gradient
  })

const NEVER = { 'go-ahead': -0.4, smalltalk: -0.4, tasks: -0.4, foreign: -0.1, absent: -0.6 }

/**
 * `worth` is what all the examples of one kind in one set count for: above 0 if they have the need, below if they have
 * not. `lean` is added to the log odds.
 */
export const GATES = {
  fact: {
    signals:
      'entity questionMark pastMatch hitLength score hereShare leadHits inBriefMessages margin mass length ownCoverage onlyPast unaskedNovelty saidBefore',
    ridge: 0.001,
    lean: 0,
    worth: ({ set, kind, found }) =>
      ({
        'new store': { question: 2, smalltalk: -0.3, tasks: -2, 'go-ahead': -0.4 },
        'among work': { question: 0.35, smalltalk: -0.3 },
      })[set]?.[kind] ??
      {
        question: found ? 0.2 : 0,
        foreign: -0.04,
        smalltalk: -0.15,
        tasks: -0.15,
        absent: -0.05,
        quiet: -0.15,
        turn: -0.15,
      }[kind],
  },
  matter: {
    signals: 'leadSubstance hitLength questionMark score hereShare opening mass',
    ridge: 0.005,
    lean: 0.5,
    worth: ({ set, kind }) =>
      ({
        ...NEVER,
        tasks: set === 'new store' ? -3 : NEVER.tasks,
        decision: 1,
        question: -0.05,
        quiet: -0.25,
        turn: -0.25,
      })[kind],
  },
  work: {
    signals:
      'score rarity inReplies hitAge leadMargin onlyPast opening bestHere length saidBefore substance questionMark mass',
    ridge: 0.005,
    lean: 0.8,
    worth: ({ kind }) => ({ ...NEVER, absent: -5, smalltalk: -2, outcome: 0.25, quiet: -0.2, turn: -0.06 })[kind],
  },
}

/** People often leave a question mark out, and the data sets never do. */
const WITHOUT_MARK = 0.4

export function fitGate({ signals, ridge, lean, worth }, examples) {
  const names = ['bias', ...signals.split(' ')]
  const groups = Map.groupBy(examples, ({ set, kind }) => `${set} ${kind}`).values()
  const rows = [...groups].flatMap((group) =>
    group.flatMap((example) => {
      const weight = (worth(example) ?? 0) / Math.max(group.length, 18)
      const mayLoseMark =
        example.signals.questionMark && ['question', 'foreign', 'smalltalk', 'tasks'].includes(example.kind)
      const unmarked = {
        row: rowOf({ ...example.signals, questionMark: 0, unaskedNovelty: example.novelty }, names),
        weight: WITHOUT_MARK * weight,
      }
      return weight === 0 ? [] : [{ row: rowOf(example.signals, names), weight }, ...(mayLoseMark ? [unmarked] : [])]
    }),
  )
  const fitted = logistic(names, ridge, rows)
  return { ...fitted, bias: fitted.bias + lean }
}

/** `worth` is what all the examples of a kind count for. A little of another kind keeps a model from the accidents of one set. */
export const SENTENCES = {
  fact: { signals: 'ownScore overlap overlapInMessage position question', worth: { question: 1 }, ridge: 0.005 },
  matter: {
    signals: 'ownScore sessionScore age endsRun reply overlapInMessage overlapBeside position length identifier figure',
    worth: { decision: 1, outcome: 0.1 },
    ridge: 0.02,
  },
  work: {
    signals:
      'sessionScore age endsSession endsRun reply commentary overlap exchangeOverlap overlapInMessage overlapBeside position length letters code identifier question item',
    worth: { outcome: 1, decision: 0.1 },
    ridge: 0.01,
  },
}

/** A softmax over each turn's sentences, which is to put its weight on those that were needed. */
export function fitSentences({ signals, worth, ridge }, examples) {
  const labelled = examples.filter(({ kind, sentences }) => worth[kind] && sentences.some(({ label }) => label > 0))
  const names = signals.split(' ')
  const byKind = Map.groupBy(labelled, (example) => example.kind)
  const turns = labelled.map((example) => ({
    weight: worth[example.kind] / byKind.get(example.kind).length,
    rows: example.sentences.map((sentence) => rowOf(sentence.signals, names)),
    labels: example.sentences.map(({ label }) => Math.max(0, label) ** 2),
  }))
  return minimise(names, ridge, (weights) => {
    const gradient = new Float64Array(names.length)
    for (const { weight, rows, labels } of turns) {
      const odds = rows.map((row) => Math.exp(dot(row, weights)))
      const [allOdds, allLabels] = [odds, labels].map((values) => values.reduce((sum, value) => sum + value))
      rows.forEach((row, at) => addTo(gradient, row, weight * (odds[at] / allOdds - labels[at] / allLabels)))
    }
    return gradient
  })
}
