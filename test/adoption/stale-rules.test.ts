import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

const SESSION = `export function refreshToken(token: string) {
  const parts = token.split(".");
  return parts.reverse().join(".") + Date.now();
}
export const oldCache = new Map();
`;
const manifest = (scripts) => JSON.stringify({ name: "shop", scripts });

function project(rules, more = {}) {
  return new Sandbox({
    "AGENTS.md": rules,
    "package.json": manifest({ "test:e2e": "playwright test", lint: "eslint ." }),
    Makefile: "release:\n\t./ship --all\n\nclean:\n\trm -r out\n",
    "src/auth/session.ts": SESSION,
    "src/db/pool.ts": "export const pool = connect({ size: 4, idle: 30 });\n",
    "docs/deploy.md": "# Deploying\n\nPush a tag, and wait for the build.\n",
    ...more,
  }).commit("Start");
}

const edit = (box, path, from, to) => box.write({ [path]: box.read(path).replace(from, to) });
const issuesOf = (box, ...flags) => box.json("drift", "--rules", ...flags).issues;
const found = (box, ...flags) => issuesOf(box, ...flags).map(({ word, now }) => (now ? `${word} > ${now}` : word));

function without(box, ...paths) {
  for (const path of paths) box.remove(path);
  return box.commit("Remove");
}

describe("what is gone", () => {
  const RULES = [
    "- Call `refreshToken()` before each request.",
    "- Connections come from `src/db/pool.ts`.",
    "- Read [the guide](docs/deploy.md#tags) first.",
    "- Run `npm run test:e2e`, `npm run lint` and `make release`.",
    "- Only `src/db/pool.ts` may open one.",
  ].join("\n");

  function renamed() {
    const box = project(RULES);
    expect(box.cmap("drift", "--rules")).toContain("Passed: 0 errors, 0 warnings");
    edit(box, "src/auth/session.ts", "refreshToken", "renewToken");
    edit(box, "package.json", "test:e2e", "e2e");
    edit(box, "Makefile", "release", "publish");
    box.git("mv", "src/db/pool.ts", "src/db/connections.ts");
    box.git("mv", "docs/deploy.md", "docs/release.md");
    return box;
  }

  it("is named with its commit and its successor, and nothing is written", () => {
    const box = renamed().commit("Tidy the names");
    const commit = box.git("rev-parse", "HEAD");
    box.commit("Later");
    expect(issuesOf(box)).toMatchObject([
      { code: "symbol-gone", path: "AGENTS.md", line: 1, now: "renewToken", commit },
      { code: "file-gone", line: 2, lines: [2, 5], now: "src/db/connections.ts", commit },
      { code: "link-gone", line: 3, now: "docs/release.md", commit },
      { code: "script-gone", line: 4, word: "test:e2e", now: "e2e", commit },
      { code: "script-gone", line: 4, word: "release", now: "publish", commit },
    ]);
    const { status, stdout } = box.run(["drift", "--rules"], { cwd: "src" });
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /AGENTS\.md:2: `src\/db\/pool\.ts` is gone since \w{7} \(.{10}, "Tidy the names"\)\. Also on line 5\./,
    );
    expect(box.git("status", "--porcelain", "--ignored")).toBe("");
    expect(box.exists(".context")).toBe(false);
  });

  it("is found before it is committed", () => {
    const issues = issuesOf(renamed());
    expect(issues.map(({ now }) => now)).toEqual([
      "renewToken",
      "src/db/connections.ts",
      "docs/release.md",
      "e2e",
      "publish",
    ]);
    expect(issues[0].message).toContain("by an uncommitted change");
  });

  it("comes in each of verify's formats", () => {
    const box = without(project(RULES), "docs/deploy.md");
    const output = (format) => box.run(["drift", "--rules", "--format", format]).stdout;
    expect(output("github")).toContain("::error file=AGENTS.md,line=3,");
    expect(output("markdown")).toMatch(/^# cmap drift --rules\n/);
    expect(output("markdown")).toContain("| error (broken) | `link-gone` | `AGENTS.md:3` |");
    expect(JSON.parse(output("sarif")).runs[0].results).toMatchObject([{ ruleId: "link-gone", level: "error" }]);
  });

  it("is only the branch's own with --base", () => {
    const box = without(project(RULES), "docs/deploy.md");
    box.git("switch", "-qc", "feature");
    expect(box.run(["drift", "--rules", "--base", "main"]).status).toBe(0);
    expect(found(without(box, "src/db/pool.ts"), "--base", "main")).toEqual(["src/db/pool.ts"]);
  });

  it("is traced through a move to the commit that removed it", () => {
    const box = project("Call `refreshToken()` first.\n");
    box.write({ "src/auth/session.ts": "", "src/auth/token.ts": SESSION }).commit("Move");
    expect(found(box)).toEqual([]);
    without(box, "src/auth/token.ts");
    expect(issuesOf(box)).toMatchObject([
      { commit: box.git("rev-parse", "HEAD"), source: { path: "src/auth/token.ts" } },
    ]);
  });

  it("is found in Python and Go, and after the rules moved to another host's file", () => {
    const box = project("Use `load_user` and `Store.Evict()`.\n", {
      "app/users.py": "def load_user(id):\n    return id\n",
      "store.go": "package shop\n\ntype Store struct{}\n\nfunc (s Store) Evict() {}\n",
    });
    edit(box, "store.go", /func.*/, "");
    without(box, "app/users.py").git("mv", "AGENTS.md", "CLAUDE.md");
    expect(found(box.commit())).toEqual(["load_user", "Evict"]);
  });

  it.each([
    ["branches", "shop/\n├── src/\n│   ├── db/      # storage\n│   │   └── pool.ts\n│   └── auth/\n└── docs/"],
    ["indentation", "src/\n  db/      # storage\n    pool.ts\n  auth/\ndocs/"],
  ])("is the topmost lost folder of a drawing by %s", (_, drawing) => {
    expect(found(without(project(`\`\`\`\n${drawing}\n\`\`\`\n`), "src/db"))).toEqual(["src/db/"]);
  });

  it("is found in every host's files, their scopes and their imports, once for a symlink", () => {
    const box = project("@docs/agents.md\n", {
      "docs/agents.md": "See src/db/pool.ts for connections.\n",
      ".cursor/rules/db.mdc": "---\nglobs: src/db/**/*.ts\n---\nRead [it](mdc:src/db/pool.ts).\n",
      "src/CLAUDE.md": "\ufeff# Rules\r\n\r\n```sh\r\nnode db/pool.ts\r\n```\r\n",
    });
    fs.symlinkSync("src/CLAUDE.md", box.path("GEMINI.md"));
    expect(issuesOf(without(box, "src/db")).map(({ code, path, line }) => `${code} ${path}:${line}`)).toEqual([
      "scope-gone .cursor/rules/db.mdc:2",
      "link-gone .cursor/rules/db.mdc:4",
      "file-gone docs/agents.md:1",
      "file-gone src/CLAUDE.md:4",
    ]);
  });

  it("is a path that sank into a folder, unless the rules speak of that folder", () => {
    const box = project("Connections come from `src/db/pool.ts`.\n").write({ "server/README.md": "" });
    box.git("mv", "src", "server/src");
    expect(found(box.commit())).toEqual(["src/db/pool.ts > server/src/db/pool.ts"]);
    expect(found(edit(box, "AGENTS.md", /^/, "# In server/\n\n"))).toEqual([]);
  });

  it("is dated by the commit after which a short path fitted nothing", () => {
    const box = project("Connections come from `pool.ts`.\n");
    box.git("mv", "src/db", "src/storage");
    expect(found(box.commit())).toEqual([]);
    without(box, "src/storage");
    expect(issuesOf(box)).toMatchObject([{ word: "pool.ts", commit: box.git("rev-parse", "HEAD") }]);
  });

  it("is a script that only another package still has, unless the text leads there", () => {
    const box = project("Run `npm run lint`.\n", { "web/package.json": manifest({ lint: "eslint ." }) });
    expect(found(box.write({ "package.json": "{}" }).commit())).toEqual(["lint"]);
    expect(found(edit(box, "AGENTS.md", /^/, "# Web\n\n"))).toEqual([]);
  });

  it("is dated when it came and went within a merged branch", () => {
    const box = project("");
    box.git("switch", "-qc", "feature");
    box.write({
      "AGENTS.md": "Call `pickModel` in `src/model.ts`.\n",
      "src/model.ts": "export function pickModel() {}\n",
    });
    const commit = without(box.commit(), "src/model.ts").git("rev-parse", "HEAD");
    box.git("switch", "-q", "main");
    box.git("merge", "-q", "--no-ff", "-m", "Merge", "feature");
    expect(issuesOf(box)).toMatchObject([{ commit }, { commit }]);
  });

  it("became a folder of its name only if one commit did both", () => {
    const box = project("See `src/db/pool.ts` and `src/auth/session.ts`.\n").write({ "src/db/pool/a.ts": "" });
    without(box, "src/db/pool.ts", "src/auth/session.ts").write({ "src/auth/session/a.ts": "" });
    expect(found(box.commit())).toEqual(["src/db/pool.ts > src/db/pool/", "src/auth/session.ts"]);
  });

  it("is found in a rule file that git ignores", () => {
    const box = project("", { ".gitignore": "CLAUDE.md\n" }).write({ "CLAUDE.md": "Use `src/db/pool.ts`.\n" });
    expect(found(box)).toEqual([]);
    box.remove("src/db");
    expect(found(box)).toEqual(["src/db/pool.ts"]);
  });
});

describe("a loss is still seen", () => {
  it("in a rule that only restricts its use", () => {
    const box = project(
      "- Never call `refreshToken` outside a request.\n- Never bring back `oldCache` without asking.\n",
    );
    expect(found(without(box, "src/auth"))).toEqual(["refreshToken"]);
  });

  it.each([
    ["`refreshToken` deletes old tokens.", true],
    ["If the session was idle, call `refreshToken`.", true],
    ["Legacy clients must go through `refreshToken`.", true],
    ["Call `refreshToken` when the keys were rotated.", true],
    ["The old `refreshToken` did this.", false],
    ["`refreshToken` and `oldCache` were part of it.", false],
    ["The `refreshToken` helper was slow.", false],
    ["It was called `refreshToken`.", false],
    ["`refreshToken` is the legacy way.", false],
  ])("unless a word of the past stands beside the name: %s", (rule, isFinding) => {
    const { issues, skipped } = without(project(`${rule}\n`), "src/auth").json("drift", "--rules");
    expect((isFinding ? issues : skipped)[0].word).toBe("refreshToken");
    expect(isFinding ? skipped : issues).toEqual([]);
  });

  it("in a path with backslashes, a dotfile, and the last file of its kind", () => {
    const files = { ".env.example": "A=1\n", "db/schema.prisma": "model A {}\n" };
    const box = project("See `src\\db\\pool.ts`.\nCopy `.env.example`.\nEdit `schema.prisma`.\n", files);
    expect(found(box)).toEqual([]);
    expect(found(without(box, "src/db", ...Object.keys(files)))).toEqual([
      "src\\db\\pool.ts",
      ".env.example",
      "schema.prisma",
    ]);
  });

  it("by one who tries plain drift with no memory, and is told the flag", () => {
    expect(project("").json("drift").issues[0].fix).toContain("cmap drift --rules");
  });
});

describe("no alarm", () => {
  it("is raised by a ban, a memory, an example or sample code", () => {
    const box = project(
      [
        "- Never bring back `oldCache`.",
        "- `src/db/pool.ts` was removed.",
        "- Keep files small, e.g. `src/auth/session.ts`.",
        "- Use the store instead of `refreshToken`.",
        "- Read `docs/deploy.md` if present.",
        "```ts\nrefreshToken(token);\n```",
        "## Deprecated\n\n- `oldCache`",
        "## Today\n\n- Fill `oldCache` at start-up.",
      ].join("\n"),
    );
    expect(issuesOf(without(box, "src", "docs"))).toMatchObject([{ word: "oldCache", lines: [14] }]);
    expect(box.json("drift", "--rules").skipped.map(({ line }) => line)).toEqual([1, 2, 3, 4, 5, 11]);
    expect(box.run(["drift", "--rules"]).stdout).toMatch(/but skipped .*: `oldCache` \(AGENTS.md:1\), `src/);
  });

  it("is raised by a make target that a variable or an included file now gives", () => {
    const box = project("Run `make release`, `make clean`, `make docs` and `make fmt`.\n", {
      Makefile: "release:\n\ta\nclean:\n\tb\ndocs:\n\tc\nfmt:\n\td\n",
    });
    const Makefile = "TASKS := test \\\n  release\nTOOLS = fmt\n$(TASKS):\n\t./run $@\nclean $(MORE): $(TOOLS)\n\tb\n";
    expect(found(box.write({ Makefile, "common.mak": "docs:\n\tc\n" }).commit())).toEqual(["fmt"]);
  });

  it("is raised by what was never here, which is listed", () => {
    const box = project(
      "Use `useEffect`, `console.log`, `application/json`, `src/new/thing.ts` and `npm run later`.\n",
    );
    const { passed, issues, unknown } = box.json("drift", "--rules");
    expect({ passed, issues }).toEqual({ passed: true, issues: [] });
    expect(unknown.map(({ word }) => word)).toEqual(["useEffect", "src/new/thing.ts", "later"]);
  });

  it("is raised by a line that was rewritten after the loss, in any language", () => {
    const box = without(project("Benutze `oldCache`.\n"), "src/auth");
    expect(found(box)).toEqual(["oldCache"]);
    expect(found(box.write({ "AGENTS.md": "Den `oldCache` gibt es nicht mehr.\n" }).commit())).toEqual([]);
  });

  it("is raised by what is now generated, a dependency's, or the program of a former script", () => {
    const box = project("Read `src/db/pool.ts`, call `refreshToken`, and run `pnpm install` and `pnpm vitest`.\n", {
      "package.json": manifest({ vitest: "vitest run", install: "node-gyp rebuild" }),
    });
    box.write({
      ".gitignore": "src/db/\n",
      "src/auth/session.ts": 'export { refreshToken } from "auth-kit";\n',
      "package.json": JSON.stringify({ devDependencies: { vitest: "3" } }),
    });
    expect(found(without(box, "src/db"))).toEqual([]);
  });

  it("is raised by the rule files of templates and fixtures", () => {
    const rules = "Use `src/db/pool.ts`.\n";
    const box = project("", { "templates/app/AGENTS.md": rules, "test/fixtures/a/CLAUDE.md": rules });
    expect(without(box, "src/db").json("drift", "--rules")).toMatchObject({ files: ["AGENTS.md"], issues: [] });
  });
});

describe("what cannot be checked", () => {
  const RULES = "Use `src/db/pool.ts` and `refreshToken`.\n";

  function cloned(box, ...flags) {
    const clone = new Sandbox();
    clone.git("clone", "-q", ...flags, `file://${box.root}`, ".");
    return clone;
  }

  it("is named in a shallow clone and in a folder without git", () => {
    const clone = cloned(without(project(RULES), "src/db"), "--depth=1");
    const message = expect.stringContaining("removed or never here: `src/db/pool.ts`.");
    expect(issuesOf(clone)).toMatchObject([{ level: "warning", code: "shallow-clone", path: "AGENTS.md", message }]);
    clone.remove(".git");
    expect(issuesOf(clone)).toMatchObject([{ level: "warning", code: "no-history", message }]);
    expect(clone.run(["drift", "--rules"]).status).toBe(0);
  });

  it("is nothing where all is there", () => {
    expect(issuesOf(cloned(project(RULES).commit(), "--depth=1"))).toEqual([]);
  });

  it("is not taken for gone in a sparse checkout", () => {
    expect(issuesOf(cloned(project(RULES), "--sparse"))).toMatchObject([{ level: "warning", code: "sparse-checkout" }]);
  });

  it("is said of a rule file that is no text, or that is a link to outside the project", () => {
    expect(issuesOf(project(Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1")))).toMatchObject([
      { level: "warning", path: "AGENTS.md" },
    ]);
    const box = project("");
    fs.symlinkSync(project(RULES).path("AGENTS.md"), box.path("CLAUDE.md"));
    expect(issuesOf(box)).toMatchObject([{ level: "warning", code: "outside-project", path: "CLAUDE.md" }]);
  });

  it.each(["text", "markdown", "github"])("is no pass in a project without a rule file, as %s", (format) => {
    const output = new Sandbox({ "a.ts": "" }).cmap("drift", "--rules", "--format", format);
    expect(output).toContain("Found no AGENTS.md");
    expect(output).toContain("Nothing was checked.");
    expect(output).not.toContain("Passed");
  });
});
