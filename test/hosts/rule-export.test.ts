import picomatch from "picomatch";
import { expect, it } from "vitest";
import { parse } from "yaml";
import type { Sandbox } from "../support/sandbox.js";
import { moduleDoc } from "../support/shop.js";
import { agent, tool, wiredShop } from "./support.js";

const [PAGE, DOC] = ["src/billing/[id]/(a,b).ts", ".context/modules/billing.md"];
const FACTS = `## Constraints

- Amounts are whole cents.
- Ask @finance first
  - Applies to: \`${PAGE}\`, \`src/**/*.{sql,csv}\`
  - When: adding a fee

### Never

- Call \`invoice\` twice
`;

function project() {
  return wiredShop({
    [PAGE]: "",
    "src/db/rates.csv": "",
    "src/billing/tax/rate.ts": "",
    "src/billing/fees/card.ts": "",
    [DOC]: moduleDoc("billing", "paths: [src/billing]", FACTS),
    ".context/modules/tax.md": moduleDoc("tax", "paths: [src/billing/tax]"),
    ".context/BRIEF.md": "# Brief\n\n## Traps\n\n- CI has no network.\n",
    ".claude/rules/cmap-notes.md": "Mine.\n",
  });
}

const GLOBS = {
  ".claude/rules": (front: string) => parse(front)?.paths ?? ["**"],
  ".cursor/rules": (front: string) => /^globs: (.*)/m.exec(front)?.[1].split(",") ?? ["**"],
  ".github/instructions": (front: string) => parse(front).applyTo.split(","),
};

/** What a host would load for a file. */
function loaded(box: Sandbox, folder: string, file: string) {
  const texts = Object.entries(box.snapshot()).flatMap(([path, text]) => (path.startsWith(folder) ? text : []));
  return texts.filter((text) => picomatch(GLOBS[folder](/^---\n([^]*?)\n---/.exec(text)?.[1] ?? ""))(file)).join("");
}

it.each(Object.keys(GLOBS))("gives each file its own facts and no others in %s", (folder) => {
  const box = project();
  box.cmap("remember", "Not reviewed", "--kind", "trap");
  box.cmap("rules", "export");
  const says = (file: string) =>
    ["whole cents", "Never: Call", "Ask `@finance` first (when adding a fee)", "Trap: CI has", "Not reviewed"]
      .map((words) => Number(loaded(box, folder, file).includes(words)))
      .join("");
  expect(
    [PAGE, "src/billing/invoice.ts", "src/billing/fees/new.ts", "src/billing/tax/rate.ts", "src/db/rates.csv"].map(
      says,
    ),
  ).toEqual(["11110", "11010", "11010", "00010", "00110"]);
});

it("--check fails until the export is current, and only cmap's own files are replaced or removed", () => {
  const box = project();
  const check = () => box.run(["rules", "export", "--check"]).status;
  expect(check()).toBe(1);
  box.cmap("rules", "export", "--host", "claude");
  expect([check(), box.exists(".cursor")]).toEqual([0, false]);
  box.write({ [DOC]: moduleDoc("billing", "paths: [src/billing]") });
  expect([check(), box.exists(".claude/rules/cmap-module-billing.md")]).toEqual([1, true]);
  box.cmap("rules", "export");
  expect([
    check(),
    box.exists(".claude/rules/cmap-module-billing.md"),
    box.read(".claude/rules/cmap-notes.md"),
  ]).toEqual([0, false, "Mine.\n"]);
  box.write({ ".claude/rules/cmap-project.md": "Mine too.\n" });
  expect(box.json("rules", "export").error).toMatchObject({ code: "not-ours", path: ".claude/rules/cmap-project.md" });
});

it("is never imported back", () => {
  const box = project();
  box.cmap("rules", "export");
  box.write({ [DOC]: moduleDoc("billing", "paths: [src/billing]") });
  expect(box.json("reconcile", "--adapter", "rules").filed).toEqual([]);
});

it("is not repeated by its host's hooks, but for a fact that is in doubt or has changed", () => {
  const box = project().commit();
  box.cmap("freshness", "mark-reviewed", "--module", "billing", "--reviewer", "t");
  box.cmap("rules", "export", "--host", "claude");
  const read = (host: string) =>
    agent(box, host, "assist", { session_id: host }).told(
      "PreToolUse",
      tool("Bash", { command: "cat src/billing/invoice.ts" }),
    );
  expect([read("claude"), read("codex")]).toEqual([undefined, expect.stringContaining("whole cents")]);
  box.write({ [DOC]: box.read(DOC).replace("cents", "mills"), "src/billing/invoice.ts": "export const other = 1;\n" });
  expect(read("claude")).toMatch(/^(?=[^]*whole mills)[^]*Never: Call `invoice` twice \[BROKEN/);
  expect(box.json("rules", "export").warnings).toEqual([expect.stringContaining("`invoice` is gone")]);
});
