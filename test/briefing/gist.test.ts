import { expect, it } from "vitest";
import { listedDecision } from "../../src/briefing/facts/listed.js";

it.each([
  ["Chosen: our own, because\n\n* none is kept up", "Chosen: our own, because * none is kept up"],
  ["Status: accepted\n\nWe write our own.\n\n* An aside", "We write our own."],
])("gives a decision's first sentence whole, and no more: %j", (text, gist) => {
  expect(listedDecision({ title: "Tooling", text, modules: [] }).text).toBe(`Tooling: ${gist}`);
});
