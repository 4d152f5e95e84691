import { describe, expect, it } from "vitest";
import { factId } from "../../src/context/fact-id.js";
import type { Sandbox } from "../support/sandbox.js";
import { moduleDoc, shop } from "../support/shop.js";

const [SESSION, INVOICE, POOL] = ["src/auth/session.ts", "src/billing/invoice.ts", "src/db/pool.ts"];
const [AUTH, DB, BRIEF] = [".context/modules/auth.md", ".context/modules/db.md", ".context/BRIEF.md"];
const RULE = "Never cache the result";
const LED = moduleDoc(
  "db",
  "paths: [src/db]",
  "## Constraints\n\nNever:\n\n- Open a second pool\n\n### Always\n\n- Close it\n",
);

const accept = (box: Sandbox) => box.json("inbox", "accept", "--all", "--reviewer", "test");
function fact(box: Sandbox, text: string, ...flags: string[]) {
  box.cmap(
    "remember",
    text,
    ...(flags.includes("--replaces") || flags.includes("--kind") ? [] : ["--kind", "trap"]),
    ...flags,
  );
  expect(accept(box).skipped).toEqual([]);
}
const told = (box: Sandbox, file: string): string[] => box.json("why", file).facts.map(({ text }) => text);
const findings = (box: Sandbox) => JSON.parse(box.run(["drift", "--json"]).stdout).issues.filter(({ grade }) => grade);

describe("remember", () => {
  it("keeps files, symbols and a trigger as the scope, in the doc of the module that holds them", () => {
    const box = shop({ "src/auth/token.ts": "export const token = 1;\n" });
    fact(box, RULE, "--file", SESSION, "--symbol", "refresh()", "--when", "adding a cookie");
    expect(box.read(AUTH)).toContain(
      `- ${RULE}\n  - Applies to: \`${SESSION}\`\n  - Symbols: \`refresh\`\n  - When: adding a cookie\n`,
    );
    expect(told(box, SESSION)[0]).toBe(RULE);
    expect(told(box, "src/auth/token.ts")).not.toContain(RULE);
    expect(box.json("why", "src/auth/token.ts").modules[0].traps.at(-1)).toMatchObject({
      appliesTo: [SESSION],
      applies: false,
    });
    expect(box.cmap("brief", "add a cookie to the invoice", "--no-evidence")).toContain(RULE);
  });

  it("does not say that a waiting fact was quoted from the file that it applies to", () => {
    const box = shop();
    box.cmap("remember", RULE, "--kind", "trap", "--file", POOL);
    box.cmap("remember", "Close it", "--kind", "trap", "--file", INVOICE, "--evidence", "issue 12");
    expect(box.cmap("why", POOL)).toContain(`- Proposed trap: "${RULE}" (\`${POOL}\`; trap-`);
    expect(box.cmap("why", INVOICE)).toContain(`- Proposed trap: "Close it" (\`${INVOICE}\`; from issue 12; trap-`);
  });

  it("finds the module of a symbol, and files in BRIEF what no one module holds", () => {
    const box = shop();
    fact(box, "It is not idempotent", "--symbol", "invoice");
    fact(box, "Keep engines at 20", "--file", "package.json");
    fact(box, RULE, "--file", "src/**/pool.ts", "--file", SESSION);
    expect(box.read(".context/modules/billing.md")).toContain("It is not idempotent");
    expect(box.read(BRIEF)).toMatch(/Keep engines[^]*Never cache/);
    expect([told(box, "package.json"), told(box, POOL)]).toEqual([["Keep engines at 20"], [RULE]]);
    expect(told(box, INVOICE)).toEqual(["It is not idempotent", "Amounts are whole cents."]);
  });

  it("files a symbol's fact with its code, whatever tests stand in for it", () => {
    const box = shop({
      "src/db/url.ts": "export function parseUrl() {}\n",
      "src/auth/url.test.ts": "export const deps = { parseUrl() {} };\nfunction parseUrl() {}\n",
    });
    fact(box, RULE, "--symbol", "parseUrl");
    expect(box.read(DB)).toContain(RULE);
  });

  it("warns of a scope that stands for nothing, and refuses one on an alias", () => {
    const box = shop();
    const warnings = (...flags: string[]) => box.json("remember", RULE, "--kind", "trap", ...flags).warnings;
    expect(warnings("--file", "src/auth/sesion.ts")).toEqual([
      expect.stringContaining("No file is at src/auth/sesion.ts"),
    ]);
    expect(warnings("--file", SESSION, "--symbol", "refrsh")).toEqual([`refrsh is not in ${SESSION}.`]);
    expect(warnings("--symbol", "nowhere")).toEqual([expect.stringContaining("no declaration of nowhere")]);
    expect(box.run(["remember", "x", "--kind", "alias", "--module", "db", "--when", "y"]).status).toBe(2);
    expect(box.run(["remember", "x", "--kind", "alias", "--file", "package.json"]).stderr).toContain("No module owns");
  });

  it.each([true, false])("widens a known text to another scope, accepted at once: %s", (atOnce) => {
    const box = shop();
    box.cmap("remember", RULE, "--kind", "trap", "--file", SESSION);
    if (!atOnce) accept(box);
    fact(box, `${RULE}.`, "--file", POOL);
    expect([AUTH, DB, BRIEF].map((doc) => box.read(doc).split(RULE).length - 1)).toEqual([0, 0, 1]);
    expect([SESSION, POOL, INVOICE].map((file) => told(box, file).some((text) => text.startsWith(RULE)))).toEqual([
      true,
      true,
      false,
    ]);
    expect(box.json("remember", RULE, "--kind", "trap", "--file", POOL).unfiled).toMatchObject([{ reason: "known" }]);
  });

  it("does not narrow what holds for the whole module, unless it is corrected", () => {
    const box = shop({ "src/billing/tax.ts": "" });
    const text = "Amounts are whole cents.";
    expect(box.json("remember", text, "--kind", "constraint", "--file", INVOICE).unfiled).toMatchObject([
      { reason: "known" },
    ]);
    fact(box, text, "--replaces", factId(text), "--file", INVOICE);
    fact(box, "Amounts are integers.", "--replaces", factId(text));
    expect([told(box, INVOICE), told(box, "src/billing/tax.ts")]).toEqual([["Amounts are integers."], []]);
  });

  it("scopes and widens a decision", () => {
    const box = shop({ "src/auth/token.ts": "" });
    fact(box, "Use one pool", "--kind", "decision", "--file", SESSION, "--when", "adding a store: any");
    fact(box, "Use one pool", "--kind", "decision", "--file", POOL);
    const [decision, another] = box.json("why", POOL).modules[0].decisions;
    expect([decision, another]).toMatchObject([
      { appliesTo: [SESSION, POOL], modules: ["auth", "db"], when: "adding a store: any" },
      undefined,
    ]);
    expect(told(box, "src/auth/token.ts")).not.toContain("Use one pool");
  });

  it("accepts a scoped decision together with the module that it rests on", () => {
    const box = shop({ "src/mail/send.ts": "export const send = 1;\n" });
    const operations = [{ op: "module.add", fields: { module: "mail", paths: ["src/mail"] } }];
    box.write({ "patch.json": JSON.stringify({ schema: "cmap.map_patch.v2", summary: "Mail", operations }) });
    box.cmap("update", "--agent", "--from", "patch.json", "--write-inbox");
    fact(box, "Send in batches", "--kind", "decision", "--file", "src/mail/send.ts");
    expect(box.json("why", "src/mail/send.ts").modules[0].decisions).toHaveLength(1);
  });

  it("takes a scope from a patch", () => {
    const box = shop();
    const operations = [
      { op: "trap.add", confidence: 0.9, fields: { text: RULE, applies_to: "src\\db\\pool.ts", symbols: "pool" } },
    ];
    const input = JSON.stringify({ schema: "cmap.map_patch.v1", summary: "Learned", operations });
    expect(box.run(["update", "--agent", "--write-inbox"], { input }).status).toBe(0);
    accept(box);
    expect(box.json("why", POOL).modules[0].traps).toMatchObject([
      { text: RULE, appliesTo: [POOL], symbols: ["pool"] },
    ]);
  });
});

describe("a trigger", () => {
  it("comes first when it is met, and after a closer fact when half of it is", () => {
    const body =
      "## Traps\n\n- Update the schema\n  - When: adding a CLI option\n- The spinner never writes to stdout\n";
    const box = shop({ [DB]: moduleDoc("db", "paths: [src/db]", body) });
    const first = (task: string) => /## For this task\n- (.*)/.exec(box.json("pack", task).text)?.[1];
    expect(first("cli spinner writes garbage to stdout")).toContain("The spinner");
    expect(first("a cli option for the spinner")).toContain("Update the schema");
  });
});

describe("a lead-in", () => {
  it("is never lent to a new or corrected fact, and goes with its last item", () => {
    const box = shop({ [DB]: LED });
    fact(box, "Use the pool", "--kind", "constraint", "--module", "db");
    fact(box, "Open one pool only", "--replaces", factId("Never: Open a second pool"));
    box.cmap("forget", factId("Always: Close it"), "--reason", "It closes itself");
    accept(box);
    expect(told(box, POOL)).toEqual(["Use the pool", "Open one pool only"]);
    expect(box.read(DB)).not.toMatch(/Never|Always/);
  });

  it("stays over a fact that is corrected by the id that 0.3 printed, and cannot be forgotten alone", () => {
    const box = shop({ [DB]: LED });
    fact(box, "Open a third pool", "--replaces", factId("Open a second pool"));
    expect(told(box, POOL)).toEqual(["Never: Open a third pool", "Always: Close it"]);
    box.cmap("forget", factId("Never:"), "--reason", "Noise");
    expect(
      JSON.parse(box.run(["inbox", "accept", "--all", "--reviewer", "test", "--json"]).stdout).skipped,
    ).toMatchObject([{ reason: expect.stringContaining("is part of the facts below it") }]);
  });

  it("keeps to its own items when modules merge", () => {
    const box = shop({ [DB]: LED });
    box.cmap("module", "merge", "billing", "db");
    expect(told(box, POOL).sort()).toEqual([
      "Always: Close it",
      "Amounts are whole cents.",
      "Never: Open a second pool",
    ]);
  });
});

describe("verify", () => {
  const warned = (box: Sandbox, ...flags: string[]) =>
    JSON.parse(box.run(["verify", "--json", ...flags]).stdout).issues.filter(({ code }) => code.includes("scope"));
  const scopedTo = (...scopes: string[]) => {
    const body = `## Traps\n\n${scopes.map((scope, at) => `- Rule ${at}\n  - Applies to: ${scope}\n`).join("")}`;
    return shop({
      [DB]: moduleDoc("db", "paths: [src/db]", body),
      ".gitignore": "dist/\n",
      "src/db/b.ts": "",
    }).commit();
  };

  it("names a fact whose scope holds no file, with the path that may be meant", () => {
    expect(warned(scopedTo("`pool.ts`", "`*.ts`", "Node.js"))).toMatchObject([
      { code: "empty-scope", level: "warning", path: DB, fix: expect.stringContaining(POOL) },
      { fix: expect.stringContaining("**/*.ts") },
      { message: expect.stringContaining("Node.js") },
    ]);
  });

  it("is quiet about a scope that holds some file, or that git ignores", () => {
    expect(warned(scopedTo("`src/db/`", "`src/**/*.ts`", `\`${POOL}\`, \`next.ts\``, "`dist`", "`dist/**`"))).toEqual(
      [],
    );
  });

  it("leaves a file that has gone to drift, where drift is asked", () => {
    const box = scopedTo(`\`${POOL}\``);
    box.remove(POOL);
    expect([warned(box), warned(box, "--drift")]).toMatchObject([[{ code: "empty-scope" }], [{ code: "scope-gone" }]]);
  });
});

describe("drift", () => {
  const CODE = "export function connect(url: string) {\n  return new URL(url).host;\n}\n";

  it("follows a file to another module, for a fact and a decision, and watches it there", () => {
    const box = shop({ "src/db/url.ts": CODE });
    fact(box, RULE, "--file", "src/db/url.ts");
    fact(box, "Parse with URL", "--kind", "decision", "--file", "src/db/url.ts");
    box.commit().git("mv", "src/db/url.ts", "src/auth/url.ts");
    expect(
      findings(box)
        .map(({ code, factText }) => [code, factText])
        .sort(),
    ).toEqual([
      ["scope-gone", RULE],
      ["scope-gone", "Parse with URL"],
    ]);
    box.commit().cmap("propose", "fixes");
    accept(box);
    expect([findings(box), box.read(DB).includes(RULE), box.read(AUTH).includes(RULE)]).toEqual([[], false, true]);
    expect(told(box, "src/auth/url.ts").slice(0, 2)).toEqual([RULE, "Parse with URL"]);
    box.remove("src/auth/url.ts");
    expect(findings(box)).toHaveLength(2);
  });

  it.each([
    ["renamed", CODE.replace("connect", "dial")],
    ["deleted", "export const port = 1;\n"],
  ])("still gives a symbol's fact for its file once the symbol is %s", (_, after) => {
    const box = shop({ "src/db/url.ts": CODE });
    fact(box, RULE, "--symbol", "connect");
    box.commit().write({ "src/db/url.ts": after });
    const marked = `${RULE} [BROKEN: \`connect\` is gone, src/db/url.ts:1]`;
    expect(box.json("why", "src/db/url.ts").facts).toMatchObject([
      { text: RULE, relevance: "scoped", files: ["src/db/url.ts"] },
    ]);
    expect(box.cmap("brief", "tidy src/db/url.ts", "--no-evidence")).toContain(marked);
    expect(told(box, POOL)).toEqual([]);
  });

  it("does not give a symbol's fact for the file of another name that it only mentions", () => {
    const box = shop({ "src/db/url.ts": CODE, "src/db/retry.ts": "export const retryLater = () => 1;\n" });
    fact(box, "It must not call `retryLater`", "--symbol", "connect");
    box.commit().write({ "src/db/retry.ts": "export const retryLater = () => 2;\n" });
    expect(box.cmap("why", "src/db/url.ts")).toContain("[CHANGED: `retryLater`");
    expect(box.json("why", "src/db/retry.ts").facts).toEqual([]);
  });

  it("follows a renamed symbol and a moved glob", () => {
    const box = shop({ "src/db/net/url.ts": CODE });
    fact(box, RULE, "--file", "src/db/net/*.ts", "--symbol", "connect");
    box.commit().remove("src/db/net");
    box.write({ "src/db/wire/url.ts": CODE.replace("connect", "dial") }).commit();
    expect(
      findings(box)
        .map(({ code }) => code)
        .sort(),
    ).toEqual(["scope-gone", "symbol-gone"]);
    box.cmap("propose", "fixes");
    accept(box);
    expect(box.json("why", "src/db/wire/url.ts").facts[0]).toMatchObject({
      appliesTo: ["src/db/wire/*.ts"],
      symbols: ["dial"],
      text: RULE,
    });
    expect(findings(box)).toEqual([]);
  });

  it("needs no record for a file that git had, and is quiet about one that it never had", () => {
    const body = `## Traps\n\n- ${RULE}\n  - Applies to: src/db/pool.ts, dist/pool.js\n`;
    const box = shop({ [DB]: moduleDoc("db", "paths: [src/db]", body), "src/db/other.ts": "" }).commit();
    expect(findings(box)).toEqual([]);
    box.remove(POOL);
    expect(findings(box)).toMatchObject([{ code: "scope-gone", line: 11 }]);
  });
});

describe("finish", () => {
  const TWO = "export function open() {\n  return 1;\n}\nexport function close() {\n  return 2;\n}\n";

  function branch() {
    const box = shop({ [POOL]: TWO, "schema.gen.ts": "export {};\n" });
    fact(box, "Generated: run `npm run gen` <now>", "--file", "schema.gen.ts");
    fact(box, "It blocks", "--symbol", "open");
    fact(box, "It is final", "--symbol", "close");
    fact(box, RULE, "--file", INVOICE);
    box.commit().git("branch", "base");
    box.write({ "schema.gen.ts": "export const a = 1;\n", [POOL]: TWO.replace("return 2", "return 3") });
    box.cmap("forget", factId(RULE), "--reason", "Gone");
    fact(box, "Tokens are opaque", "--file", SESSION);
    return box.commit();
  }

  it("lists the facts on the changed files and symbols, those in doubt first, and what the branch did to them", () => {
    const box = branch();
    const { facts, factChanges } = box.json("finish", "--base", "base");
    expect(facts).toMatchObject([
      { text: "It is final", files: [POOL] },
      { kind: "trap", files: ["schema.gen.ts"] },
    ]);
    expect(factChanges).toMatchObject({ added: [{ text: "Tokens are opaque" }], removed: [{ text: RULE }] });
    expect(box.cmap("finish", "--base", "base", "--format", "markdown")).toMatch(
      /## In doubt\n\n- trap: It is final \[CHANGED[^]*## `schema.gen.ts`\n\n- trap: Generated: run `npm run gen` \\<now>[^]*adds\n\n- trap: Tokens[^]*removes\n\n- trap: Never cache/,
    );
    expect(box.cmap("finish", "--base", "base", "--format", "github")).toMatch(
      /^::warning file=src\/db\/pool.ts,title=cmap%3A trap \w+::trap: It is final.*\n::notice file=schema.gen.ts,/m,
    );
  });
});
