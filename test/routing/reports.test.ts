import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { guessFiles, locate, openLocator, openLocatorIfQuick } from "../../src/evidence/locate.js";
import { readReport } from "../../src/evidence/locate/report.js";
import { Sandbox } from "../support/sandbox.js";
import { change, moduleDoc, shop, SHOP_DOCS } from "./support.js";

const TEMPLATE = `<!-- Search the session and password issues before you file one. -->
### System Info
\`\`\`
  Binaries:
    Node: 20.11.0 - /usr/bin/node
  scrypt password session
\`\`\`
### Reproduction
https://sandbox.example/edit/password/x7?file=session.ts
### Validations
- [x] I read the docs on sessions and passwords.
`;
const TALK = `We upgraded last week and several customers wrote to us about it afterwards. Nobody on our team could
explain why, although we spent two whole afternoons comparing staging against production and reading every release note.`;

const kit = new Sandbox({
  "package.json": '{ "name": "kit" }',
  "src/index.js":
    'export { default as plural } from "./plugin/plural.js";\nexport function kit(value) {\n  return value;\n}\n',
  "src/plugin/plural.js":
    "export default function plural(count, noun) {\n  return count === 1 ? noun : `${noun}s`;\n}\n",
  "src/plugin/zone.js": [
    "export class Zone {\n  parse(text) {\n    return text.trim();\n  }\n",
    '  shiftBy(offset) {\n    if (!offset) throw new Error("cannot travel without a distance");\n  }\n}\n',
  ].join(""),
  "src/plugin/week.js": "export function firstDay(calendar) {\n  return calendar.days[0];\n}\n",
  "dist/kit.js": "function plural(count, noun) {}\nfunction firstDay(calendar) {}\nclass Zone { shiftBy(offset) {} }\n",
  "docs/plural.md": "# Plural\n\nThe plural of a noun is wrong when the count is zero. Customers upgraded.\n",
  "test/plural.test.js":
    'import plural from "../src/plugin/plural.js";\ntest("plural of a noun is wrong when the count is zero");\n',
  "test/week.test.js": 'import { firstDay } from "../src/plugin/week.js";\ntest("starts on saturday in egypt");\n',
}).commit("Start");
kit.write({ "src/plugin/zone.js": `${kit.read("src/plugin/zone.js")}\n` });
kit.commit("Mend it\n\nClocks jumped twice at daylight saving in Lisbon.");

const firstFor = async (title: string, body = "") =>
  (await locate(kit.project, `${title}\n${TALK}\n${body}\n${TEMPLATE}`)).files[0]?.path;

test("a template, its version dump and its links are no part of a report", () => {
  const report = readReport(
    `Totals are off\r\n**Describe the bug**\nIt rounds down.\nnumpy: 1.26.4\n\`\`\`js\nsum(1)\n\`\`\`\n${TEMPLATE}`,
  );
  expect([report.title, report.prose, report.code]).toEqual(["Totals are off", "It rounds down.\nx7", "sum(1)"]);
});

test.each([
  ["a comment", "<!-- Name the file,\r\nsuch as src/auth/password.ts, and say how you sign in. -->"],
  ["a ticked link", "- [x] Read the [guide](https://example.com/shop/blob/main/src/auth/password.ts)"],
  ["a pledge", "* [ ] I've checked src/auth/password.ts"],
])("%s of a template names no file and no module", (_, remains) => {
  const box = shop(SHOP_DOCS);
  const task = `The invoice applies a discount twice\r\n${remains}\r\nSee sumLines.`;
  const { route, likelyFiles } = box.json("brief", task);
  expect(route.modules.map(({ id }) => id)).toEqual(["billing"]);
  expect(likelyFiles[0].path).toBe("src/billing/total.ts");
});

test.each([
  ["a to-do list", "- [ ] round the pennies up", "prose"],
  ["a story under the last heading", "### Environment\n- OS: Linux\n\nIt rounds the pennies down.", "prose"],
  ["the text after an open comment", "Typing <!-- loses the pennies\n<!-- A hint. -->", "prose"],
  ["the text between two marks in backticks", "After `<!--` the pennies are lost until `-->`", "prose"],
  ["a comment in a sample", "```html\n<!-- pennies -->\n```", "code"],
])("%s is not taken for a template", (_, body, part) => {
  const report = readReport(`Trouble\n${body}`);
  expect(report[part]).toContain("pennies");
  expect(report[part]).not.toMatch(/Linux|hint/);
});

test("a path in a sentence or a to-do list names its own module, and not one that ends like it", () => {
  const box = new Sandbox({ ...moduleDoc("pr", "paths: [pkg/cmd/pr]"), ...moduleDoc("entry", "paths: [cmd]") });
  for (const task of [
    "fix pkg/cmd/pr/merge.go",
    "pkg/cmd/pr/merge.go is slow",
    "Do:\n- [ ] mend pkg/cmd/pr/merge.go now",
  ])
    expect(box.json("route", task).modules).toMatchObject([{ id: "pr", evidence: ["owns pkg/cmd/pr/merge.go"] }]);
});

test("no guess is shown as certain", () => {
  expect(new Sandbox({ "src/zoo.js": "walrus" }).cmap("code", "locate", "walrus")).toMatch(/^>99% {2}src\/zoo.js/);
});

test("a lone symbol's own declaration comes first", async () => {
  const box = new Sandbox({
    "screen.py": `class Panel:\n    def show(self):\n        pass\n\n    def show_all(self):\n${"        show(show)\n".repeat(30)}`,
  });
  for (const name of ["show", "Panel"]) expect((await locate(box.project, name)).declarations[0]?.name).toBe(name);
});

test.each([
  ["a test, a doc or a bundle with the same words", "Plural of a noun is wrong when the count is zero", "", "plural"],
  [
    "the entry file that a sample uses",
    "Wrong plural",
    '```js\nimport { kit } from "kit";\nkit(kit(0)).plural("x");\n```',
    "plural",
  ],
  [
    "a file that is named in passing",
    "`Zone.shiftBy` rejects a zero offset",
    "I load it through src/index.js.",
    "zone",
  ],
  ["nothing but an error's text", "It throws", "```\nError: cannot travel without a distance\n```", "zone"],
  ["nothing but a commit's body", "Clocks jump twice in Lisbon", "", "zone"],
  ["nothing but a test's words", "Should start on Saturday in Egypt", "", "week"],
  ["nothing but its last line", "Trouble", `${TALK.replace(/\w+/g, "$&a $&b $&c $&d")}\nSee \`firstDay\`.`, "week"],
])("a report finds its file despite %s", async (_, title, body, name) => {
  expect(await firstFor(title, body)).toBe(`src/plugin/${name}.js`);
});

test("a frame in the installed package names its source, and one in another package does not", async () => {
  const firstAt = async (name: string) =>
    (await locate(kit.project, `plural\n  at x (/app/node_modules/${name}/src/plugin/week.js:2:1)`)).files[0]?.path;
  expect([await firstAt("kit"), await firstAt("other")]).toEqual(["src/plugin/week.js", "src/plugin/plural.js"]);
});

test("the likeliest declarations come with their lines", () => {
  expect(kit.json("code", "locate", "a zero offset is refused").declarations[0]).toEqual({
    ...{ name: "shiftBy", container: "Zone", kind: "function" },
    ...{ path: "src/plugin/zone.js", line: 5, endLine: 7 },
  });
  expect(shop(SHOP_DOCS).cmap("brief", "refresh the token")).toContain("`src/auth/session.ts`: refreshSession:1-3");
});

test("a brief from a lagging index gives no lines for a file that was edited since", async () => {
  const box = shop();
  const locator = { ...(await openLocator(box.project)), laggingIn: box.project.root };
  const guess = () => guessFiles(locator, "refresh the session token", 1).likelyFiles[0];
  expect(guess()?.declarations[0]).toMatchObject({ name: "refreshSession", line: 1 });
  box.write({ "src/auth/session.ts": `\n\n${box.read("src/auth/session.ts")}` });
  expect(guess()).toMatchObject({ path: "src/auth/session.ts", declarations: [] });
});

test("scores fall with the order and add up to at most 1, whatever the text", async () => {
  const locator = await openLocator(kit.project);
  const pieces = fc.constantFrom(
    "plural",
    "Zone.parse()",
    "src/index.js",
    "\n",
    "```",
    "<!--",
    "### OS",
    "`kit`",
    TALK,
    "偏移",
    "\r",
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(pieces, fc.string())), (words) => {
      const scores = guessFiles(locator, words.join(" "), 5).files.map(({ score }) => score);
      expect(scores).toEqual(scores.toSorted((a, b) => b - a));
      expect(scores.reduce((sum, score) => sum + score, 0)).toBeLessThanOrEqual(1.0001);
    }),
    { seed: 1 },
  );
});

test("all of a long history is read, with progress and once, and a hook does not wait for it", async () => {
  const box = shop();
  change(box, "src/auth/password.ts", "Keep the giraffes out");
  const branch = box.git("symbolic-ref", "HEAD").trim();
  const commits = Array.from({ length: 3100 }, (_, at) => {
    const from = at === 0 ? `from ${branch}^0\n` : "";
    return `commit ${branch}\ncommitter A <a@example.com> 1900000000 +0000\ndata 4\nTidy\n${from}M 644 inline notes.txt\ndata 1\n${at % 2}\n`;
  });
  execFileSync("git", ["fast-import", "--quiet"], { cwd: box.project.root, input: commits.join("") });
  expect(await openLocatorIfQuick(box.project)).toMatchObject({ isBehind: true, past: { header: { commits: 0 } } });
  const [first, second] = [1, 2].map(() => box.run(["code", "locate", "giraffe"]));
  expect(first.stdout).toContain("src/auth/password.ts");
  expect([first.stderr, second.stderr]).toEqual([
    expect.stringContaining("Reading 3107 commits"),
    expect.not.stringContaining("Reading"),
  ]);
});

test("in a large project too, an answer from the stored index gives way to new files", async () => {
  const box = new Sandbox(
    Object.fromEntries(Array.from({ length: 1001 }, (_, at) => [`src/f${at}.js`, `n${at}`])),
  ).commit();
  const first = async (task: string) => (await locate(box.project, task)).files[0]?.path;
  expect([await first("n7"), await first("n8")]).toEqual(["src/f7.js", "src/f8.js"]);
  box.write({ "src/zoo.js": "walrus" });
  expect(await first("walrus")).toBe("src/zoo.js");
});
