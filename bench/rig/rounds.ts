export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/**
 * Measures each entrant in turn, round after round, so that a slow spell of the machine falls on all of them.
 * The first round only warms up. Gives each entrant's median of every figure.
 */
export async function interleaved(entrants, rounds, measure) {
  const samples = entrants.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [position, entrant] of entrants.entries()) {
      const sample = await measure(entrant);
      if (round > 0) samples[position].push(sample);
    }
  }
  return samples.map((taken) =>
    Object.fromEntries(Object.keys(taken[0]).map((figure) => [figure, median(taken.map((each) => each[figure]))])),
  );
}
