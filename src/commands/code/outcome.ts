import type { Outcome } from "../command.js";

/** A query's outcome: exit 1 says that it found nothing. */
export function queryOutcome<T extends { total: number }>(
  data: T,
  render: (data: T) => string,
  found = data.total > 0,
): Outcome {
  return { data, text: render(data), exitCode: found ? 0 : 1 };
}
