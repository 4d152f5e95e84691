// Fits the weights of a linear ranker. An example is `{ rows, offsets, right, worth }`: for each choice its signals, what
// else adds to its log-odds, and whether it is an answer; and how much the example counts.

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const sumOf = (values) => values.reduce((sum, value) => sum + value, 0);

/** One step of Newton's method, halfway between the likelihood of picking any answer and that of picking each. */
function stepFrom(weights, examples, shrinkage) {
  const size = weights.length;
  const slope = weights.map((weight) => -shrinkage * weight);
  const curve = weights.map((_, i) => Float64Array.from(weights, (_, j) => (i === j ? shrinkage : 0)));
  for (const { rows, offsets, right, worth } of examples) {
    const odds = rows.map((row, at) => Math.exp(offsets[at] + dot(row, weights)));
    const [all, good, answers] = [sumOf(odds), dot(odds, right), sumOf(right)];
    const mean = new Float64Array(size);
    rows.forEach((row, at) => {
      const pull = worth * ((right[at] * (odds[at] / good + 1 / answers)) / 2 - odds[at] / all);
      for (let i = 0; i < size; i++) {
        mean[i] += (row[i] * odds[at]) / all;
        slope[i] += row[i] * pull;
      }
    });
    rows.forEach((row, at) => {
      const chance = odds[at] / all;
      for (let i = 0; chance > 0.001 && i < size; i++)
        for (let j = 0; j < size; j++) curve[i][j] += worth * chance * (row[i] - mean[i]) * (row[j] - mean[j]);
    });
  }
  const step = weights.map(() => 0);
  for (let sweep = 0; sweep < 300; sweep++)
    step.forEach((_, i) => (step[i] += (slope[i] - dot(curve[i], step)) / curve[i][i]));
  return step;
}

/** Weights by name. Those of a like fit, as `near`, save most of the steps. */
export function fitWeights(names, examples, shrinkage, near) {
  const solvable = examples.filter(({ right }) => right.includes(1));
  let weights = names.map((name) => near?.[name] ?? 0);
  // Full steps overshoot while the weights are far off.
  for (const pace of near ? [0.7, 1, 1, 1] : [0.1, 0.2, 0.3, 0.5, 0.7, 1, 1, 1, 1, 1])
    weights = stepFrom(weights, solvable, shrinkage).map((step, i) => weights[i] + pace * step);
  return Object.fromEntries(names.map((name, i) => [name, Number(weights[i].toFixed(2))]));
}
