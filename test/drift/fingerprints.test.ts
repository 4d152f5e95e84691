import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import prettier from "prettier";
import { describe, expect, it } from "vitest";
import { fingerprintsOf } from "../../src/languages/versions.js";
import { referencesIn } from "../../src/drift/mentions.js";
import { scriptCalls } from "../../src/drift/script-calls.js";
import { CHECKOUT } from "../support/sandbox.js";

async function printsOf(text: string, file = "a.tsx", recorded?: string) {
  const outline = await fingerprintsOf(file, text, recorded);
  const { print, exports } = outline.surface();
  const pairs = (list: { name?: string; symbol?: string; print: string }[]) =>
    list.map((one) => `${one.name ?? one.symbol} ${one.print}`).sort();
  return { print, exports: pairs(exports), symbols: pairs(outline.symbols()) };
}

describe("a fingerprint", () => {
  it.each([
    ["quotes and semicolons", "export const a = 'x';", 'export const a = "x"'],
    ["comments", "export function a() { return 1 }", "/** A. */ export function a() { /* b */ return 1 // c\n }"],
    ["parentheses", "export const a = x => p && (q && r)", "export const a = (x) => (p && q && r)"],
    ["quoted keys and numbers", "export const a = { b: 1.0, 'c': 0XFF, }", "export const a = { 'b': 1, c: 0xff }"],
    ["a leading bar", "export type A = | 'a' | ('b' | 'c')", "export type A = 'a' | 'b' | 'c'"],
    [
      "JSX layout",
      "const a = <p>one <b/> two {/* c */}three</p>",
      'const a = (<p>\n one{" "}\n<b /> two\n three\n</p>)',
    ],
    ["embedded HTML", "const a = html`<p class='x'>${b}</p>`", 'const a = html`\n  <p class="x">\n ${b}</p>`'],
    ["order", "function a() {}\nclass B { c() {} d() {} }", "class B { d() {} c() {} }\nfunction a() {}"],
  ])("ignores %s", async (_, one, other) => {
    expect(await printsOf(other)).toEqual(await printsOf(one));
  });

  it.each([
    ["x + y", "x - y"],
    ["(x + y) * z", "x + y * z"],
    ["-x", "+x"],
    ["x++", "x--"],
    ["x?.y", "x.y"],
    ["'x'", "x"],
    ["'a b'", "'ab'"],
    ["`a ${x}`", "`a${x}`"],
    ["/a/g", "/a/i"],
    ["() => { let b }", "() => { const b }"],
    ["() => { for (b;;) {} }", "() => { for (;;b) {} }"],
    ["() => { b(); c() }", "() => { c(); b() }"],
    ["[b, c]", "[b, , c]"],
    ["<p>yes</p>", "<p>no</p>"],
  ])("tells %s from %s", async (one, other) => {
    expect((await printsOf(`const a = ${one}`)).symbols).not.toEqual((await printsOf(`const a = ${other}`)).symbols);
  });

  it("covers every overload, and keeps bodies and private members out of exports", async () => {
    const code = (type: string, value: number) =>
      `export function a(b: ${type}): void;\nexport function a(b: any) { ${value} }\nexport class C { #d${value} = 1; e() { ${value} } }`;
    const [base, body, overload] = [
      await printsOf(code("string", 1)),
      await printsOf(code("string", 2)),
      await printsOf(code("number", 1)),
    ];
    expect(body.exports).toEqual(base.exports);
    expect(body.symbols).not.toEqual(base.symbols);
    expect(overload.exports).not.toEqual(base.exports);
  });

  it("holds on real code under any Prettier options", async () => {
    const folder = path.join(CHECKOUT, "node_modules/rxjs/src/internal");
    const files = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"));
    const style = fc.record({
      semi: fc.boolean(),
      singleQuote: fc.boolean(),
      useTabs: fc.boolean(),
      printWidth: fc.integer({ min: 20, max: 200 }),
      arrowParens: fc.constantFrom("avoid" as const, "always" as const),
      trailingComma: fc.constantFrom("none" as const, "all" as const),
    });
    const holds = fc.asyncProperty(fc.constantFrom(...files.sort()), style, async (name, options) => {
      const text = fs.readFileSync(path.join(folder, name), "utf8");
      const formatted = await prettier.format(text, { parser: "typescript", ...options });
      expect(await printsOf(formatted, "a.ts")).toEqual(await printsOf(text, "a.ts"));
    });
    await fc.assert(holds, { seed: 6, numRuns: 30 });
  });

  it.each([
    [
      "a.py",
      "class App:\n    def run(\n        self,\n    ):\n        return 1\n\nLIMIT = 3\n",
      ["App", "App.run", "LIMIT"],
    ],
    ["a.go", "func (s *Server) Serve() {\n\treturn 1\n}\ntype Server struct {\n}\n", ["Serve", "Server"]],
    ["a.rs", "pub const fn limit() -> u8 {\n    return 1\n}\n", ["limit"]],
    ["A.java", "public class A {\n  private static int size() {\n    return 1;\n  }\n}\n", ["A", "A.size"]],
  ])("reads %s as text with whitespace evened out", async (file, text, names) => {
    const asText = (source: string) => printsOf(source, file, "text.v2:");
    const prints = await asText(text);
    expect(prints.symbols.map((one) => one.split(" ")[0])).toEqual(names);
    expect(await asText(text.replace(/(.*return) 1/, "\n$1   1 "))).toEqual(prints);
    expect((await asText(text.replace("return 1", "return 2"))).symbols).not.toEqual(prints.symbols);
  });

  it("survives syntax errors and nesting past the stack", async () => {
    expect((await printsOf("export function a( {")).exports).toHaveLength(1);
    expect((await printsOf(`const a = ${"[".repeat(20_000)}`)).print).toMatch(/^ts\.v1:/);
  });
});

describe("a code span", () => {
  it.each([
    ["parse(text, strict)", ["parse"]],
    ["new Store<T>()", ["Store"]],
    ["<Button kind='a' />", ["Button"]],
    ["Store#evict", ["Store#evict"]],
    ["src/a.ts:12", ["src/a.ts"]],
    ["src/a.ts#parse", ["src/a.ts", "parse"]],
    ["app/(shop)/[id]/page.tsx", ["app/(shop)/[id]/page.tsx"]],
  ])("%s names %j", (text, words) => {
    expect(referencesIn({ text }).map(({ word }) => word)).toEqual(words);
  });

  it.each([
    ["CI=1 npm test -- auth", [{ script: "test", certain: true }]],
    [
      "npm run lint -w web && yarn vitest",
      [
        { script: "lint", within: "web" },
        { script: "vitest", certain: false },
      ],
    ],
    ["cd web && pnpm build", [{ script: "build", within: "web", certain: true }]],
    ["pnpm --filter=api run e2e", [{ script: "e2e", within: "api", certain: true }]],
    ["npm ci; bun test; npm run x --if-present", []],
  ])("%s runs the right scripts", (command, calls) => {
    expect(scriptCalls(command)).toMatchObject(calls);
  });

  it("names only what it holds, whatever that is", () => {
    const pieces = fc.array(fc.constantFrom("a", "B", ".", "#", "::", "(", ")", "<", ">", "/", " ", "文", ":1", "'"), {
      maxLength: 30,
    });
    const holds = fc.property(pieces, (parts) =>
      referencesIn({ text: parts.join("") }).every(({ word }) => parts.join("").includes(word)),
    );
    fc.assert(holds, { seed: 6 });
  });
});
