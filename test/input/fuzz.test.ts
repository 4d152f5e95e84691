// Any input gives a result or a named error. Docs are fuzzed in test/store, payloads and shell commands in test/hosts.
import fc from "fast-check";
import { expect, it } from "vitest";
import { benchmarkRoute } from "../../src/benchmark/route.js";
import { parseFile } from "../../src/context/parse/file.js";
import { parseStatusInput } from "../../src/handoff/status.js";
import { CmapError } from "../../src/platform/errors.js";
import { KINDS } from "../../src/inbox/kinds/index.js";
import { editLines } from "../../src/review/line-blocks.js";
import { applyMapPatch } from "../../src/review/patch/map-patch.js";
import { patchJson } from "../../src/review/patch/read.js";
import { ingestRelationPatch } from "../../src/review/patch/relation-patch.js";
import { shop } from "../support/shop.js";

const box = shop();
const soup = (...pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((all) => all.join(""));
const words = (text: string) => fc.constantFrom(...text.split(" "));

/** Fails on any error but a CmapError, and unless both results and errors were met. */
async function fuzz<T>(input: fc.Arbitrary<T>, read: (value: T) => unknown, numRuns: number) {
  const met = new Set<string>();
  const property = fc.asyncProperty(input, async (value) => {
    try {
      await read(value);
      met.add("result");
    } catch (error) {
      if (!(error instanceof CmapError)) throw error;
      met.add("error");
    }
  });
  await fc.assert(property, { seed: 9, numRuns });
  expect([...met].sort()).toEqual(["error", "result"]);
}

const plain = fc.oneof(
  words("auth db Auth nope src/auth src/auth/session.ts ../up a\0b __proto__ constructor depends_on ## --- ` [ ."),
  fc.constantFrom("", " ", "\n", "\ud800", "x".repeat(300), 0, -1, 1.5, true, null, {}, { toString: 1 }),
);
const value = fc.oneof(plain, fc.array(plain, { maxLength: 2 }));

it("the text around a patch", async () => {
  const text = soup("{", "}", "[", "]", "{}", '"a"', ":", ",", '"', "\\", "\n", "\r\n", "\uFEFF", "```json\n", "```\n");
  await fuzz(text, (one) => patchJson(one, { exitCode: 1 }), 500);
});

it("the fields of a MapPatch", async () => {
  const routine = ["evidence.append", "verification.evidence", "stats.update", "constructor"];
  const names =
    "module modules paths path files file aliases text task next status command relations to relation keywords " +
    "supersedes heading fact doc line from replacement type target date purpose __proto__";
  const operation = fc.record({
    op: fc.constantFrom(...Object.values(KINDS).map(({ type }) => type), ...routine),
    confidence: fc.constant(0.9),
    summary: fc.constant("Seen"),
    evidence: fc.array(
      plain.map((one) => (typeof one === "string" ? one : "package.json:1")),
      { maxLength: 1 },
    ),
    fields: fc
      .dictionary(words(names), value, { maxKeys: 4 })
      .map((fields) => ({ module: "auth", task: "Fix it", next: "Test it", ...fields })),
  });
  const patch = operation.map((one) =>
    JSON.stringify({ schema: "cmap.map_patch.v2", summary: "s", operations: [one] }),
  );
  await fuzz(patch, (text) => applyMapPatch(box.project, text, { applyRoutine: true, dryRun: true }), 500);
});

it("the fields of a RelationPatch", async () => {
  const op = words("relation.candidate.add alias.candidate.add path.candidate.add");
  const good = { summary: "s", from: "db", to: "auth", relation: "tests", target_module: "db", alias: "a", path: "a" };
  const patch = fc
    .tuple(op, fc.constantFrom(...Object.keys(good), "evidence"), value)
    .map(([op, key, one]) => ({ schema: "cmap.relation_patch.v1", operations: [{ op, ...good, [key]: one }] }));
  await fuzz(patch, (one) => ingestRelationPatch(box.project, JSON.stringify(one)), 150);
});

it("a status, and benchmark rows", async () => {
  const status = fc.dictionary(words("goal left_off files other"), value);
  await fuzz(
    status,
    (one) => expect(Object.values(parseStatusInput(JSON.stringify(one))).join()).not.toMatch(/\[object|null/),
    200,
  );
  const row = fc.dictionary(words("task expected_modules expected_files bad_modules"), value, { maxKeys: 2 });
  const run = (one: object) => {
    box.write({ "rows.jsonl": JSON.stringify({ task: "login", expected_modules: "auth", ...one }) });
    return benchmarkRoute(box.project, { file: "rows.jsonl" });
  };
  await fuzz(row, run, 80);
});

it("a table keeps its good row among any others", () => {
  const row = soup("|", "\\|", "`", "-", ":", "[a](", ")", "*", "<br>", " ", "登", "\t").map((cells) => `| ${cells}`);
  const property = fc.property(fc.array(row, { maxLength: 3 }), (rows) => {
    const lines = ["## Module Map", "", "| Module | Aliases |", "|-|-|", ...rows, "| auth | login, `a\\|b` |"];
    const { project } = parseFile(".context/MAP.md", () => lines.join("\n"));
    expect(project.mapRows.at(-1)).toMatchObject({ module: "auth", aliases: ["login", "a|b"], line: lines.length });
  });
  fc.assert(property, { seed: 9, numRuns: 200 });
});

it("any place for `cp`", async () => {
  box.write({ "notes.txt": "1\n2\n3\n" });
  const file = words(`notes.txt notes.txt new.txt src . .. notes.txt/a a\0b ${"x".repeat(300)}`);
  const place = fc.tuple(file, words(": :1 :1 :0 :2-3 :3-2 :1- :-1 :end :1e3 :99999999999999999999 :１"));
  const typed = place.map((parts) => parts.join(""));
  const edit = fc.record({ action: words("copy move delete"), source: typed, destination: typed });
  const from = edit.map((one) => ({ ...one, source: "notes.txt:1" }));
  await fuzz(fc.oneof(edit, from), (one) => editLines(box.project, { ...one, dryRun: true } as never), 300);
});

it("a move within a file loses no line, and a refused one changes nothing", async () => {
  const lines = ["a", "b", "c", "d", "e"];
  const at = fc.integer({ min: 0, max: 7 });
  const move = async ([start, end, to]: number[]) => {
    box.write({ "notes.txt": lines.join("\r\n") });
    const edit = { action: "move", source: `notes.txt:${start}-${end}`, destination: `notes.txt:${to}` } as const;
    await editLines(box.project, edit).catch((error) => {
      expect(box.read("notes.txt")).toBe(lines.join("\r\n"));
      throw error;
    });
    const after = box.read("notes.txt").split("\r\n");
    expect(after.toSorted()).toEqual(lines);
    expect(after.join("")).toContain(lines.slice(start - 1, end).join(""));
  };
  await fuzz(fc.tuple(at, at, at), move, 60);
});
