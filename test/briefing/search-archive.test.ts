import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, it } from "vitest";
import { parseDocument, sectionsOf } from "../../src/context/syntax/document.js";
import { plainSections } from "../../src/context/syntax/plain-sections.js";
import { search } from "../../src/index.js";
import { termsOf } from "../../src/platform/terms.js";
import { CLI, ENV } from "../support/sandbox.js";
import { shop } from "../support/shop.js";

const archive = () =>
  shop(
    Object.fromEntries(
      Array.from({ length: 250 }, (_, n) => [
        `.context/audit/a${n}.md`,
        `# Audit\n\n## Changes\n\n- topic${n} was added\n`,
      ]),
    ),
  );

it("cuts plain Markdown where the parser does, or leaves it to the parser", () => {
  const plain = [
    "# One",
    "## Two  words",
    "### Three",
    "#tag",
    "## *A* `b` c_d [e](f) <g> &amp; `",
    "",
    "",
    "words",
    "- item",
    "  - below",
    "> quote",
    "\\## no",
  ];
  const awkward = [
    "```",
    "---",
    "===",
    "  ## In",
    "## \\*",
    "## End ##",
    "#",
    "<div>",
    "<!-- x -->",
    "-",
    "|-|",
    "    code",
  ];
  const line = fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...plain) }, fc.constantFrom(...awkward));
  const gist = (sections) => sections.map((section) => ({ ...section, text: termsOf(section.text) }));
  let compared = 0;
  fc.assert(
    fc.property(fc.array(line, { maxLength: 10 }), (lines) => {
      const text = `${lines.join("\n")}\n`;
      const sections = plainSections(text);
      if (!sections) return;
      compared++;
      expect(gist(sections)).toEqual(gist(sectionsOf(parseDocument(text, "a.md"))));
    }),
    { seed: 17, numRuns: 600 },
  );
  expect(compared).toBeGreaterThan(300);
});

it("reports its progress through many new files, and not through few", async () => {
  const box = archive();
  const steps = [];
  const onProgress = (_: string, done: number, total: number) => steps.push(done / total);
  const { results } = await search(box.project, "topic7", { onProgress });
  expect(results).toMatchObject([
    { path: ".context/audit/a7.md", line: 3, heading: "Changes", snippet: "- topic7 was added" },
  ]);
  expect([steps[0], steps.length > 250]).toEqual([0, true]);
  steps.length = 0;
  await search(box.write({ ".context/ideas/new.md": "More" }).project, "topic7", { onProgress });
  expect(steps).toEqual([]);
});

const hasScript = spawnSync("script", ["--version"]).stdout?.includes("util-linux");

it.skipIf(!hasScript)("draws a bar on a terminal alone", () => {
  const box = archive();
  const command = `'${process.execPath}' '${CLI}' search topic7`;
  const { stdout } = spawnSync("script", ["-qec", command, "/dev/null"], {
    cwd: box.root,
    env: { ...ENV, TERM: "xterm" },
  });
  expect(String(stdout)).toMatch(/█+░+ Indexing \d+ files[^]*audit\/a7\.md/);
  box.remove(".context/cache");
  expect(box.run(["search", "topic7"]).stderr).toBe("");
});
