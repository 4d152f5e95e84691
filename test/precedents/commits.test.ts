import { expect, test } from "vitest";
import { findReverts } from "../../src/evidence/commits/reverts.js";
import { sentencesOf } from "../../src/evidence/commits/sentences.js";
import { readHistory } from "../../src/evidence/history.js";
import { Sandbox } from "../support/sandbox.js";

const texts = (body: string) => sentencesOf(body).map(({ text }) => text);

function revertsAfter(...messages: string[]) {
  const box = new Sandbox({ "a.ts": "" }).commit("Start");
  for (const [at, message] of messages.entries())
    box.write({ "a.ts": `${at}` }).commit(message.replace("LAST", box.git("rev-parse", "HEAD")));
  const reverts = findReverts(readHistory(box.root).commits);
  return reverts.map(({ undone, restored }) => [undone?.subject, restored?.subject]);
}

test("a commit has its time and its body", () => {
  const box = new Sandbox({ "a.ts": "" }).commit("One\r\n\r\nWhy.\r\nAnd how.");
  const time = Number(box.git("log", "--format=%ct"));
  expect(readHistory(box.root).commits).toMatchObject([{ time, body: "Why.\nAnd how.", files: ["a.ts"] }]);
});

test("a body's sentences leave out what a tool or a template wrote", () => {
  const body = [
    "## Summary\n<!-- Say what\nchanged -->\nThis reverts commit 0123456789abcdef.\n",
    "The cache went stale, e.g. On Windows. It now\nchecks `a.b` first.\n\n```\nError: no.\n```",
    "* fix: one step\n- [x] Tests pass\n\n---------\nFixes #12, #13\n🤖 Generated with [Some Tool](https://example.com)",
    "Co-authored-by: A <a@example.com>\n(cherry picked from commit 0123456)",
  ].join("\n");
  expect(texts(body)).toEqual(["The cache went stale, e.g. On Windows.", "It now checks `a.b` first.", "one step"]);
});

test("a labelled item keeps its label apart, over several lines", () => {
  expect(sentencesOf("rejected(cache): an LRU,\n  since keys never repeat\nconstraint(io): no stdout")).toMatchObject([
    { label: "rejected", topic: "cache", text: "an LRU, since keys never repeat" },
    { label: "constraint", topic: "io", text: "no stdout" },
  ]);
});

test.each([
  "Back to the old parser\n\nThis reverts commit LAST.",
  'Revert "feat: stream it (#7)" (#8)',
  'fix: revert, "feat: stream it (#7)"',
  "revert: stream it (#8)",
  "fix(io): revert PR #7 (#8)",
])("%j finds what it undoes", (message) => {
  expect(revertsAfter("feat: stream it (#7)", message)).toEqual([["feat: stream it (#7)", undefined]]);
});

test.each(['Revert "Revert "Stream it""\n\nThis reverts commit LAST.', 'Reapply "Stream it"', "Stream it (#9)"])(
  "%j brings a change back",
  (message) => {
    expect(revertsAfter("Stream it", 'Revert "Stream it"', message)).toEqual([["Stream it", message.split("\n")[0]]]);
  },
);

test("a step of a squashed branch is no revert", () => {
  expect(revertsAfter("One", 'Two\n\n* Revert "wip"\n\nThis reverts commit 0123456789.')).toEqual([]);
});
