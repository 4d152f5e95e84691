import { describe, expect, it } from "vitest";
import { verify } from "../../src/verify/verify.js";
import { Sandbox } from "../support/sandbox.js";
import { moduleDoc, shop } from "../support/shop.js";

const DB = ".context/modules/db.md";
const block = (text: string) => `<!-- cmap:start -->\n${text}\n<!-- cmap:end -->\n`;
const edit = (path: string, from: string | RegExp, to: string) => (box: Sandbox) =>
  box.write({ [path]: box.read(path).replace(from, to) });
const add = (files: Record<string, string>) => (box: Sandbox) => box.write(files);

describe("verify", () => {
  it.each<[string, string, string, number, (box: Sandbox) => unknown]>([
    ["error", "missing-file", ".context/logs/current.md", 1, (box) => box.remove(".context/logs/current.md")],
    ["error", "missing-heading", ".context/STATUS.md", 1, edit(".context/STATUS.md", "## Next Steps", "")],
    ["error", "missing-module-doc", ".context/MAP.md", 12, edit(".context/MAP.md", "modules/db.md", "modules/gone.md")],
    ["error", "missing-path", DB, 4, (box) => box.remove("src/db")],
    ["error", "missing-path", DB, 4, edit(DB, "[src/db]", '["app/[id]/page.tsx"]')],
    ["error", "unknown-relation-target", DB, 6, edit(DB, "aliases", "relations:\n  used_by: auht\naliases")],
    ["error", "policy-bad-value", ".context/policy.yml", 5, edit(".context/policy.yml", "0.75", "high")],
    ["warning", "policy-unknown-key", ".context/policy.yml", 4, edit(".context/policy.yml", "thresholds", "threshold")],
    ["warning", "empty-glob", DB, 4, edit(DB, "[src/db]", "[src/**/*.sql]")],
    ["warning", "no-context-type", DB, 1, edit(DB, "context_type: module\n", "")],
    ["warning", "placeholder", DB, 11, edit(DB, "Pools connections.", "TODO(ai-fill)")],
    ["warning", "misplaced-relation", DB, 5, edit(DB, "aliases", "depends_on: auth\naliases")],
    ["warning", "ownership-tie", DB, 4, edit(DB, "[src/db]", "[src/auth]")],
    ["warning", "shared-alias", DB, 5, edit(DB, "database", "Login")],
    ["warning", "no-paths", ".context/modules/new.md", 1, add({ ".context/modules/new.md": "" })],
    ["warning", "graph-stale", ".context/graph/modules.json", 1, edit(DB, "database", "store")],
    ["warning", "map-missing-row", ".context/MAP.md", 1, add({ ".context/modules/new.md": moduleDoc("new") })],
    ["warning", "unlisted-script", ".context/VERIFY.md", 1, edit("package.json", '"test"', '"lint"')],
    ["warning", "legacy-folder", ".context/pending/a.md", 1, add({ ".context/pending/a.md": "x" })],
    [
      "warning",
      "decision-unknown-module",
      ".context/decisions/a.md",
      2,
      add({ ".context/decisions/a.md": "---\nmodules: gone\n---\n" }),
    ],
    ["warning", "entrypoints-differ", "CLAUDE.md", 1, add({ "AGENTS.md": block("new"), "CLAUDE.md": block("old") })],
  ])("reports the %s %s at %s:%i", async (level, code, path, line, damage) => {
    const box = shop();
    damage(box);
    const { passed, issues } = await verify(box.project);
    expect(issues).toContainEqual(expect.objectContaining({ level, code, path, line, fix: expect.any(String) }));
    expect(passed).toBe(level === "warning");
  });

  it.each(["stale", "freshness", "drift"])("fails once for a missing path with --%s too", async (flag) => {
    const box = shop();
    box.remove("src/db");
    const { passed, issues } = await verify(box.project, { [flag]: true });
    expect(issues.filter(({ code }) => code === "missing-path")).toMatchObject([{ level: "error" }]);
    expect(passed).toBe(false);
  });

  it("passes in a fresh clone of a project whose .gitignore leaves out logs", () => {
    const clone = new Sandbox();
    const origin = shop({ ".gitignore": "logs\n" });
    origin.write({ ".context/.gitignore": "/cache/\n" });
    clone.git("clone", "-q", origin.commit().root, ".");
    expect(clone.exists(".context/logs")).toBe(false);
    expect(clone.json("verify").issues).toEqual([]);
  });

  it("does not mind a CLAUDE.md with rules of its own", () => {
    const box = shop({
      "AGENTS.md": block("rules"),
      "CLAUDE.md": `@AGENTS.md\n\nBe brief.\n\n\`\`\`\n${block("quoted")}\`\`\`\n`,
    });
    expect(box.json("verify").issues).toEqual([]);
  });

  it("finds changed files with no owner, whatever their names", () => {
    const box = shop().commit().write({ "src/新 文件.ts": "", "src/db/new.ts": "" });
    expect(box.json("verify", "--changed").issues).toMatchObject([{ code: "unmapped-file", path: "src/新 文件.ts" }]);
    expect(box.json("verify", "--changed-files", "src/auth/a.ts,lib/b.ts").issues).toMatchObject([
      { path: "lib/b.ts" },
    ]);
    expect(shop().json("verify", "--changed").issues).toMatchObject([{ code: "no-git" }]);
  });

  it("measures coverage, leaving out what is ignored", () => {
    const box = shop({ ".gitignore": "build/\n", "build/out.js": "" });
    expect(box.json("verify", "--coverage").coverage).toEqual({
      files: 4,
      owned: 3,
      percent: 75,
      unowned: ["src/author/profile.ts"],
    });
  });

  it("exits 1 with a Markdown table in CI", () => {
    const box = shop();
    box.remove("src/db");
    const { status, stdout } = box.run(["verify", "--ci", "--format", "markdown"]);
    expect(status).toBe(1);
    expect(stdout).toContain("| error | `missing-path` | `.context/modules/db.md:4` |");
  });
});
