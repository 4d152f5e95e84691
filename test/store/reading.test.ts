import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseFile } from "../../src/context/parse/file.js";
import { readContext } from "../../src/context/read.js";
import { buildOwnership } from "../../src/graph/ownership.js";
import { Sandbox } from "../support/sandbox.js";
import { AUTH, ids, moduleDoc, shop } from "../support/shop.js";

const DOC = ".context/modules/auth.md";

async function read(content: string | Buffer) {
  return readContext(new Sandbox({ [DOC]: content }).root);
}

async function meaning(content: string | Buffer) {
  const { modules, problems } = await read(content);
  const places = /^(line|endLine|pathLines|sections)$/;
  return JSON.parse(JSON.stringify({ modules, problems }, (key, value) => (places.test(key) ? undefined : value)));
}

describe("a module doc", () => {
  it("gives its facts with their lines", async () => {
    const [auth] = (await read(AUTH)).modules;
    expect(auth).toMatchObject({
      id: "auth",
      paths: ["src/auth"],
      pathLines: [5],
      aliases: ["login", "sign in", "登录"],
      purpose: "Knows who the visitor is.",
      relations: [
        { type: "depends_on", target: "db", line: 8 },
        { type: "must_not_depend_on", target: "billing", line: 9 },
      ],
      constraints: [{ text: "Sessions expire after 30 minutes.", line: 19, endLine: 19 }],
      traps: [{ text: "`refresh()` rotates the cookie,\nso parallel calls race.", line: 23, endLine: 24 }],
      verifyCommands: [{ command: "npm test -- auth", line: 28 }],
    });
  });

  it.each<[string, string | Buffer]>([
    ["a BOM", `\uFEFF${AUTH}`],
    ["CRLF", AUTH.replaceAll("\n", "\r\n")],
    ["UTF-16 LE", Buffer.from(`\uFEFF${AUTH}`, "utf16le")],
    ["UTF-16 BE", Buffer.from(`\uFEFF${AUTH}`, "utf16le").swap16()],
    ["blank lines first", `\n\n${AUTH}`],
    ["a named language", AUTH.replace("---", "--- YAML")],
    ["spaces after ---", AUTH.replaceAll("---\n", "---  \n")],
    ["no final newline", AUTH.trimEnd()],
    [
      "other cases",
      AUTH.replace("aliases", "Aliases").replace("## Traps", "## TRAPS").replace("  depends_on", "  Depends On"),
    ],
    ["hyphenated keys", AUTH.replace("  depends_on", "  depends-on")],
    ["setext headings", AUTH.replace("## Constraints", "Constraints\n---")],
    ["single values", AUTH.replace("[db]", "db").replace("[login, sign in, 登录]", "login, sign in, 登录")],
    ["an empty key", AUTH.replace("paths:", "tags:\npaths:")],
    ...["./src/auth/", "src\\auth", "/src/auth"].map((path): [string, string] => [
      path,
      AUTH.replace("src/auth", path),
    ]),
    [
      "placeholders and comments",
      AUTH.replace("- Sessions", "<!-- keep short -->\n\n- TODO(ai-fill): more\n- Sessions"),
    ],
  ])("reads the same with %s", async (_, variant) => {
    expect(await meaning(variant)).toEqual(await meaning(AUTH));
  });

  it("keeps aliases as typed", async () => {
    const { modules } = await read(moduleDoc("auth", "aliases: [404, 1.10, no, null, 2024-01-05]"));
    expect(modules[0].aliases).toEqual(["404", "1.10", "no", "null", "2024-01-05"]);
  });

  it("takes nothing in a fence for structure", async () => {
    const body = "## Traps\n\nMind this:\n\n```md\n---\n## Constraints\n- not a fact\n<<<<<<< ours\n```\n";
    const { modules, problems } = await read(moduleDoc("auth", "", body));
    expect(problems).toEqual([]);
    expect(modules[0].constraints).toEqual([]);
    expect(modules[0].traps).toHaveLength(1);
  });

  it("keeps a fact's id when it is rewrapped", async () => {
    const rewrapped = await read(AUTH.replace("cookie,\n  so", "cookie, so"));
    expect(rewrapped.modules[0].traps[0].id).toBe((await read(AUTH)).modules[0].traps[0].id);
  });

  it("leaves 0.2's generated evidence out of the facts", async () => {
    const block = "<!-- cmap:generated:evidence:start -->\n- guessed\n<!-- cmap:generated:evidence:end -->\n";
    const { modules } = await read(moduleDoc("auth", "", `## Traps\n\n- real\n\n${block}`));
    expect(modules[0].traps.map(({ text }) => text)).toEqual(["real"]);
  });

  const bomb = [
    "a: &a [x, x, x, x, x, x, x, x, x]",
    ..."bcdefghi".split("").map((key, at) => `${key}: &${key} [${Array(9).fill(`*${"abcdefgh"[at]}`)}]`),
  ];
  it.each([
    ["bad-yaml", moduleDoc("auth", "paths: [a\nname: b"), 5],
    ["bad-yaml", moduleDoc("auth", "aliases: a\nAliases: b"), 5],
    ["bad-yaml", moduleDoc("auth", "paths:\n  - *.ts"), 5],
    ["bad-yaml", moduleDoc("auth", bomb.join("\n")), expect.any(Number)],
    ["bad-field", moduleDoc("auth", "aliases:\n  - a: b"), 5],
    ["merge-conflict", moduleDoc("auth", "", "<<<<<<<<< HEAD\na\n=========\nb\n>>>>>>>>> other\n"), 7],
    ["merge-conflict", moduleDoc("auth", "", "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n"), 7],
    ["bad-front-matter", "---js\n{ module: process.exit(9) }\n---\n", 1],
    ["bad-front-matter", "\n--- JavaScript\n{ module: process.exit(9) }\n---\n", 2],
    ["bad-front-matter", "---\nmodule: auth\n", 1],
    ["bad-front-matter", "---\nmodule: auth\n---js\n", 1],
    ["bad-front-matter", "---yaml", 1],
    ["outside-project", moduleDoc("auth", "paths: [../secrets]"), 4],
    ["bad-module-id", moduleDoc("../up"), 3],
    ["too-deep", moduleDoc("auth", `a: ${"[".repeat(5000)}`), 4],
    ["too-deep", moduleDoc("auth", "", `${"> ".repeat(5000)}x`), 7],
    ["too-large", moduleDoc("auth", "", "x".repeat(2 ** 21)), 1],
  ])("is refused with %s and a line (%#)", async (code, content, line) => {
    const { modules, problems } = await read(content);
    expect(modules).toEqual([]);
    expect(problems).toEqual([expect.objectContaining({ code, path: DOC, line, fix: expect.any(String) })]);
  });

  it("is not read through a link that leaves the project", async () => {
    const box = shop();
    fs.symlinkSync(new Sandbox({ "x.md": moduleDoc("x") }).path("x.md"), box.path(".context/modules/x.md"));
    expect((await readContext(box.root)).problems).toMatchObject([{ code: "outside-project" }]);
  });

  it("gives a result or a named problem for any text", () => {
    const pieces = [
      "---\n",
      "\n",
      "## Traps\n",
      "## Module Map\n",
      "- ",
      "  ",
      "paths:",
      "relations:",
      "aliases: ",
      "[",
      "]",
      "{",
      "}",
      "&a ",
      "*a",
      "? ",
      "|",
      "| Module | Doc |\n|-|-|\n",
      "```",
      "<!--",
      "-->",
      "a",
      ": ",
      '"',
      "\\",
      "\t",
      "!!js/function ",
      "__proto__",
    ];
    const text = fc.array(fc.constantFrom(...pieces), { maxLength: 25 }).map((parts) => parts.join(""));
    const path = fc.constantFrom(
      DOC,
      ".context/MAP.md",
      ".context/VERIFY.md",
      ".context/DECISIONS.md",
      ".context/decisions/a.md",
      ".context/policy.yml",
    );
    fc.assert(
      fc.property(text, text, path, (front, body, file) => {
        const { problem, findings } = parseFile(file, () =>
          file.endsWith("yml") ? front : `---\n${front}\n---\n${body}`,
        );
        for (const finding of problem ? [problem] : findings)
          expect(finding).toMatchObject({ code: expect.any(String), line: expect.any(Number) });
      }),
      { seed: 2, numRuns: 1500 },
    );
  });
});

describe("a decision's status", () => {
  it.each([
    ["### Status\n\nSuperseded by [2](2.md)", "superseded", false],
    ["- **Status:** under review", "under review", false],
    ["Status: ❌ Rejected", "rejected", false],
    ["**状态**：已废弃", "已废弃", false],
    ["Status: Accepted on Monday", "accepted", true],
    ["Jobs start as:\n\n```yaml\nstatus: pending\n```", "accepted", true],
    ["*Status* superseded", "superseded", false],
    ["Status  superseded", "superseded", false],
    ["### Status\n\nAccepted\n\nSuperseded by [7](7.md)", "superseded", false],
    ["### Status\n\nProposed 2024-05-01\n\nAccepted 2024-06-01", "accepted", true],
    ["### Status\n\nAccepted\n\nRejected options follow.", "accepted", true],
    ["### Status\n\nAccepted\n\nRejected: a cron job.", "accepted", true],
    ["### Status\n\nSuperseded by 7\n\nAmended by 8", "superseded", false],
    ["### Status\n\nProposed\n\nAmended by 8", "proposed", false],
    ["### Status\n\nDeprecated\n\nApproved by Al on 2020-01-01", "deprecated", false],
    ["### Status\n\nAccepted\n\nSupersedes [3](3.md)\n\nSuperseded by [7](7.md)", "superseded", false],
    ["### Status\n\nAccepted\n\nDeprecated: use 7", "deprecated", false],
    ["### Status\n\nAccepted\n\nOn hold", "on hold", false],
    ["### Status\n\nDraft\n\nIn review\n\nAccepted", "accepted", true],
    ["### Status\n\n    pending", "accepted", true],
    ["Status: ~~Accepted~~\n\nRejected options follow.", "accepted", true],
    ["### Status\n\n### Rejected options\n\nA cron job.", "accepted", true],
    ["Status: ~~Accepted~~ Superseded by 7", "superseded", false],
    ["Status: ~~Proposed~~ Accepted", "accepted", true],
    ["状态：已接受 (see 7)", "已接受", true],
    ["Jobs start as:\n\n    status: pending", "accepted", true],
    ["Status pending is the default of a job.", "accepted", true],
  ])("is read from its text: %j", async (text, status, active) => {
    const box = new Sandbox({
      ".context/decisions/1.md": `# Use a queue\n\n${text}\n`,
      ".context/DECISIONS.md": `# Decisions\n\n## Use a queue\n\n${text}\n`,
    });
    expect((await readContext(box.root)).decisions).toMatchObject([
      { status, active },
      { status, active },
    ]);
  });

  it("is read below an underlined heading", async () => {
    const box = new Sandbox({ ".context/decisions/1.md": "# Jobs\n\nStatus\n------\n\nRejected\n" });
    expect((await readContext(box.root)).decisions).toMatchObject([{ status: "rejected", active: false }]);
  });

  it("is the front matter's, where that gives one", async () => {
    const box = new Sandbox({ ".context/decisions/1.md": "---\nstatus: accepted\n---\n# Jobs\n\nStatus: pending\n" });
    expect((await readContext(box.root)).decisions).toMatchObject([{ active: true }]);
  });
});

describe("a broken doc", () => {
  it("fails verify on every run, is skipped by route, and stops graph build", () => {
    const box = shop().write({
      ".context/modules/db.md": "---\npaths: [\n---\n",
      ".context/modules/twin.md": moduleDoc("auth"),
    });
    const before = box.snapshot();
    for (let run = 0; run < 2; run++) {
      const report = box.json("verify");
      expect(report.passed).toBe(false);
      expect(report.issues.filter(({ level }) => level === "error")).toMatchObject([
        { code: "bad-yaml", path: ".context/modules/db.md", line: 2 },
        { code: "duplicate-module", path: ".context/modules/twin.md", line: 3 },
      ]);
      const route = box.json("route", "login");
      expect(ids(route.modules)).toEqual(["auth"]);
      expect(route.warnings).toHaveLength(2);
    }
    expect(box.run(["graph", "build"]).status).toBe(1);
    expect(box.snapshot()).toEqual(before);
  });
});

describe("the cache", () => {
  it("sees an edit that keeps size and mtime", () => {
    const box = shop();
    fs.utimesSync(box.path(DOC), 1000, 1000);
    expect(box.cmap("why", "src/auth/session.ts")).toContain("30 minutes");
    box.write({ [DOC]: AUTH.replace("30 min", "45 min") });
    fs.utimesSync(box.path(DOC), 1000, 1000);
    expect(box.cmap("why", "src/auth/session.ts")).toContain("45 minutes");
  });

  it("is not believed once a byte of it has changed", () => {
    const box = shop();
    const answer = box.cmap("why", "src/auth/session.ts");
    box.write({ ".context/cache/store": box.read(".context/cache/store").replaceAll("30 minutes", "99 minutes") });
    expect(box.cmap("why", "src/auth/session.ts")).toBe(answer);
  });
});

describe("ownership", () => {
  const territories = {
    auth: ["src/auth"],
    src: ["src"],
    specs: ["src/**/*.spec.ts"],
    item: ["app/(shop)/[id]/page.tsx"],
    shop: ["app/(shop)/**"],
    café: ["café"],
    left: ["tie"],
    right: ["tie"],
  };
  const { ownersOf } = buildOwnership(
    Object.entries(territories).map(([id, paths]) => ({
      id,
      paths,
      exclude: ["src/auth/vendor"].filter(() => id === "auth"),
    })),
  );

  it.each([
    ["src/auth/a.ts", ["auth"]],
    ["src/author/a.ts", ["src"]],
    ["src/x/a.spec.ts", ["specs"]],
    ["src/auth/vendor/a.ts", ["src"]],
    ["app/(shop)/[id]/page.tsx", ["item"]],
    ["app/(shop)/cart/page.tsx", ["shop"]],
    ["café/a.ts".normalize("NFD"), ["café"]],
    ["tie/a.ts", ["left", "right"]],
    ["elsewhere.ts", []],
  ])("gives %s to %j", (file, owners) => expect(ownersOf(file)).toEqual(owners));
});
