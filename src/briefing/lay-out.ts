import { groupBy } from "../platform/order.js";

export interface Piece {
  /** The heading that it stands under. Pieces with one heading are printed together, in the order given. */
  heading: string;
  /** A line above it, printed once for all pieces that share it. */
  label?: string;
  text: string;
}

/** The text under each heading. */
export function layOut(pieces: Piece[]): string[] {
  return [...groupBy(pieces, ({ heading }) => heading)].map(([heading, under]) => {
    const lines = [...groupBy(under, ({ label }) => label)].flatMap(([label, same]) => [
      label,
      ...same.map(({ text }) => text),
    ]);
    return [heading, ...lines].filter(Boolean).join("\n");
  });
}
