import fs from "node:fs";
import { createRequire } from "node:module";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { describe, expect, it } from "vitest";
import { brief } from "../../src/briefing/brief.js";
import { pack } from "../../src/briefing/pack.js";
import { doubts } from "../../src/drift/doubts.js";
import { markReviewed } from "../../src/drift/mark.js";
import { verify } from "../../src/verify/verify.js";
import { copyOf, fixture } from "../support/fixture.js";
import { Sandbox } from "../support/sandbox.js";
import { moduleDoc } from "../support/shop.js";
import { DOC, edit, lineOf, reviewed, SESSION, unreviewed } from "./project.js";

const issuesOf = async (box: Sandbox, options: object) =>
  (await verify(box.project, options)).issues.map(({ code }) => code);

describe("verify --base", () => {
  it("reports what the branch caused, and neither older drift nor what main did since", async () => {
    const box = await reviewed();
    edit(edit(box, SESSION, "key.length", "0"), ".context/modules/db.md", "src/db", "src/db, src/lost").remove(
      "src/auth/cookie.ts",
    );
    box.commit().git("branch", "topic");
    edit(box, "package.json", "e2e", "other").commit().git("checkout", "-q", "topic");
    edit(box, DOC, "## Purpose\n", "## Purpose\n\nLines move.\n");
    expect(await verify(box.project, { base: "main", strict: true })).toMatchObject({
      passed: true,
      issues: [],
      drift: [{ touched: [] }, {}, {}],
    });
    edit(box, SESSION, "return 0", "return 1").remove("docs");
    expect(await issuesOf(box, { base: "main" })).toEqual(["link-gone", "symbol-changed"]);
    expect(box.json("drift", "--base", "nowhere").error.code).toBe("unknown-ref");
  });

  it.each([
    [
      "Go",
      { "go.mod": "module example.com/shop\n", "pay/a.go": "package pay\n" },
      "web/NAME.go",
      'package web\nimport _ "example.com/shop/pay"\n',
    ],
    ["Python", { "pay/a.py": "" }, "web/NAME.py", "import pay.a\n"],
    ["Java", { "pay/A.java": "package pay;\npublic class A {}\n" }, "web/NAME.java", "package web;\nimport pay.A;\n"],
    [
      "Rust",
      {
        "pay/Cargo.toml": '[package]\nname = "pay"\n',
        "pay/src/lib.rs": "pub fn a() {}\n",
        "web/Cargo.toml": '[package]\nname = "web"\n',
      },
      "web/src/bin/NAME.rs",
      "use pay::a;\n",
    ],
  ])("tells a new forbidden import from an old one in %s", async (_, files, importer, text) => {
    const box = unreviewed({
      ...files,
      ".context/modules/web.md": moduleDoc("web", "paths: [web]\nrelations:\n  must_not_depend_on: [pay]"),
      ".context/modules/pay.md": moduleDoc("pay", "paths: [pay]"),
      [importer.replace("NAME", "old")]: text,
    }).commit();
    const path = importer.replace("NAME", "fresh");
    const { issues } = await verify(box.write({ [path]: text }).project, { base: "HEAD" });
    expect(issues).toMatchObject([{ code: "forbidden-import", source: { path } }]);
  });

  it("removes its copy of the base, and those that killed runs left", () => {
    const temporary = new Sandbox({ "cmap-base-killed/a.ts": "", "cmap-base-active/a.ts": "", "other/a.ts": "" });
    for (const name of ["cmap-base-killed", "other"]) fs.utimesSync(temporary.path(name), 0, 0);
    expect(unreviewed().run(["drift", "--base", "HEAD"], { env: { TMPDIR: temporary.root } }).status).toBe(0);
    expect(fs.readdirSync(temporary.root).sort()).toEqual(["cmap-base-active", "other"]);
  });

  it("gates a project in a subfolder that has no review records", async () => {
    const project = unreviewed();
    const box = new Sandbox(
      Object.fromEntries(
        Object.entries(project.snapshot()).map(([name, text]) => [`web/${name}`, Buffer.from(text, "latin1")]),
      ),
    ).commit();
    edit(box, `web/${SESSION}`, "refresh", "renew");
    const { status, stdout } = box.run(["drift", "--base", "HEAD", "--format", "github"], { cwd: "web/src" });
    expect(status).toBe(1);
    expect(stdout).toContain(
      `::error file=web/${DOC},line=${lineOf(project, DOC, "refresh")},title=cmap%3A broken (symbol-gone)::\`refresh\` is gone`,
    );
    expect(stdout).toContain("%0AFix: It is now `renew`");
    expect(stdout.trim().split("\n")).toHaveLength(2);
  });
});

it("takes an empty --module for every module, and not for none", async () => {
  const box = edit(await reviewed(), SESSION, "refresh", "renew");
  expect(box.json("drift", "check", "--module", "").issues).toMatchObject([{ code: "symbol-gone" }]);
  expect(box.cmap("freshness", "review", "--module", "")).toContain("## auth: broken");
});

it("writes SARIF that its schema accepts", async () => {
  const box = await reviewed();
  edit(box, SESSION, "key.length", "0").remove("docs");
  const log = JSON.parse(box.run(["verify", "--drift", "--format", "sarif"]).stdout);
  const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
  const ajv = addFormats.default(new Ajv.default({ strict: false, unicodeRegExp: false }));
  const isValid = ajv.compile(schema);
  expect(isValid(log), JSON.stringify(isValid.errors)).toBe(true);
  expect(isValid({ ...log, runs: [{ results: [] }] })).toBe(false);
  expect(log.runs[0].results).toMatchObject([
    {
      ruleId: "link-gone",
      level: "error",
      relatedLocations: [{ physicalLocation: { artifactLocation: { uri: "docs/auth%20notes.md" } } }],
    },
    {
      ruleId: "symbol-changed",
      level: "warning",
      locations: [{ physicalLocation: { region: { startLine: lineOf(box, DOC, "evict") } } }],
    },
  ]);
});

it("gives each SARIF result a fingerprint for GitHub, which stays when its line moves", async () => {
  const box = await reviewed();
  edit(box, SESSION, "key.length", "0").remove("docs");
  const fingerprints = () =>
    JSON.parse(box.run(["verify", "--drift", "--format", "sarif"]).stdout).runs[0].results.map(
      (result) => result.partialFingerprints.primaryLocationLineHash,
    );
  const before = fingerprints();
  expect([...new Set(before)]).toEqual(Array(2).fill(expect.stringMatching(/^[0-9a-f]{16}:1$/)));
  edit(box, DOC, "## Constraints", "\n\n## Constraints");
  expect(fingerprints()).toEqual(before);
});

describe("as in cmap 0.2", () => {
  it("--stale and --freshness only warn, and --strict lets a waiting candidate pass", async () => {
    const box = unreviewed();
    expect(await issuesOf(edit(box, SESSION, /"/g, "'"), { stale: true })).toEqual([]);
    expect(await issuesOf(edit(box, SESSION, "41", "42"), { stale: true })).toEqual(["stale-module"]);
    await markReviewed(box.project, { all: true });
    box.cmap("remember", "Cookies are signed.", "--kind", "trap", "--module", "auth");
    box.write({ ".context/generated/evidence/modules/db.jsonl": '{"createdAt":"2999-01-01T00:00:00.000Z"}\n' });
    expect(await verify(box.project, { freshness: true, strict: true })).toMatchObject({
      passed: true,
      issues: [
        { code: "pending-candidates", module: "auth" },
        { code: "newer-evidence", module: "db" },
      ],
    });
    edit(box, SESSION, "refresh", "renew");
    expect((await verify(box.project, { stale: true, freshness: true })).passed).toBe(true);
  });

  it("drift check reports the chosen modules, and drift review, mark-reviewed and snapshot do what freshness does", async () => {
    const box = edit(await reviewed(), SESSION, "key.length", "0");
    const checked = (...flags) => box.json("drift", "check", ...flags).issues.map(({ code }) => code);
    expect([checked(), checked("--module", "auth"), checked("--module", "db")]).toEqual([
      ["symbol-changed"],
      ["symbol-changed"],
      [],
    ]);
    expect(box.json("drift", "check", "--module", "nowhere").error.code).toBe("unknown-module");
    expect(box.cmap("drift", "review", "--module", "auth")).toContain("## auth: changed");
    box.cmap("drift", "snapshot");
    box.cmap("drift", "mark-reviewed", "--module", "auth", "--evidence", "Read it");
    expect(checked()).toEqual([]);
    expect(JSON.parse(box.read(".context/generated/freshness.json")).modules.auth.reviewEvidence).toBe("Read it");
  });

  it("drift migrate raises a snapshot's version once, and keeps what it holds", () => {
    const box = fixture("cmap-0.2");
    const snapshot = () => JSON.parse(box.read(".context/generated/freshness.json"));
    const before = snapshot();
    expect([before.version, box.json("drift", "migrate").migrated]).toEqual([1, true]);
    expect(snapshot()).toEqual({ ...before, version: 2 });
    expect(box.json("drift", "migrate").migrated).toBe(false);
  });

  it("an alias request has its task as a field, and no target yet", () => {
    const box = unreviewed();
    box.cmap("route", "zebra crossing", "--write-alias-candidate");
    const [file] = Object.keys(box.snapshot()).filter((name) => /inbox\/candidates\/.*json$/.test(name));
    expect(JSON.parse(box.read(file))).toMatchObject({
      type: "module.alias.request",
      target: "unresolved",
      fields: { task: "zebra crossing" },
    });
  });

  it("opens its freshness.json, and takes, compares and reviews a snapshot", () => {
    const box = fixture("cmap-0.2");
    const route = () => box.json("freshness", "diff").modules.find(({ id }: { id: string }) => id === "route");
    edit(box, "src/commands/route.ts", /$/, "\nexport const more = 1;\n");
    expect(route()).toMatchObject({ changed: ["src/commands/route.ts"], docChanged: false });
    expect(box.cmap("freshness", "review", "--module", "route")).toContain("- `src/commands/route.ts`");
    box.cmap("freshness", "snapshot");
    edit(box, "src/commands/route.ts", /$/, "// A comment.\n");
    expect(route()).toBeUndefined();
    box.cmap("freshness", "mark-reviewed", "--module", "route", "--evidence", "Read it");
    expect(JSON.parse(box.read(".context/generated/freshness.json")).modules.route).toMatchObject({
      reviewState: "reviewed",
      reviewEvidence: "Read it",
    });
    expect(box.json("freshness", "mark-reviewed", "--module", "rout").error.message).toContain("route");
  });
});

describe("marks", () => {
  it("stand beside the fact in brief, pack and why, follow each edit, and leave route alone", async () => {
    const box = await reviewed();
    const before = await brief(box.project, "login", { evidence: false });
    expect(before.doubts).toEqual([]);
    edit(box, SESSION, "key.length", "0").remove("src/auth/cookie.ts");
    const after = await brief(box.project, "login", { evidence: false });
    for (const text of [after.text, (await pack(box.project, "login")).text, box.cmap("why", SESSION)]) {
      expect(text).toMatch(
        /must run after it\..* \[CHANGED: `Store.evict` has changed since review, src\/auth\/session.ts:13\]/,
      );
      expect(text).toMatch(/free of I\/O.* \[BROKEN: `src\/auth\/cookie.ts` is gone\]/);
      expect(text).not.toMatch(/only words.*(BROKEN|CHANGED)/);
    }
    expect(after.route).toEqual(before.route);
    expect(await doubts(box.project, { files: [SESSION] })).toMatchObject([{ grade: "changed" }]);
    expect(await doubts(box.project, { modules: ["db"] })).toEqual([]);
    box.git("checkout", ".");
    expect(await doubts(box.project)).toEqual([]);
    box.write({ "src/auth/new/pay.ts": 'import "../../billing/invoice.js";\n' });
    expect((await brief(box.project, "login", { evidence: false })).text).toContain(
      "billing. [BROKEN: the code imports billing, src/auth/new/pay.ts:1]",
    );
  });

  it("are absent from a copy of .context/ alone", async () => {
    const box = await reviewed();
    const alone = copyOf(box.root);
    for (const name of ["src", "docs", "package.json", ".git"]) alone.remove(name);
    expect(await pack(alone.project, "login")).toEqual(await pack(box.project, "login"));
  });
});
