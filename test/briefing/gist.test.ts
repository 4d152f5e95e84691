import { expect, it } from "vitest";
import { decisionItem } from "../../src/briefing/blocks.js";

it.each([
  ["Chosen: our own, because\n\n* none is kept up", "Chosen: our own, because * none is kept up"],
  ["Status: accepted\n\nWe write our own.\n\n* An aside", "We write our own."],
])("gives a decision's first sentence whole, and no more: %j", (text, gist) => {
  expect(decisionItem({ title: "Tooling", text, path: "a.md" })).toBe(`- Tooling: ${gist} (a.md)`);
});
