import fs from "node:fs";
import { expect, test } from "vitest";
import { guessFiles, locate, openLocator } from "../../src/evidence/locate.js";
import { textParser } from "../../src/languages/text/parser.js";
import { Sandbox } from "../support/sandbox.js";
import { change, shop, SHOP_CODE, SHOP_DOCS } from "./support.js";

const first = async (box: Sandbox, task: string) => (await locate(box.project, task)).files[0]?.path;
const shared = shop(SHOP_DOCS);

test.each([
  ["the discount is applied twice", "src/billing/total.ts"],
  ["pennies go missing", "src/billing/total.ts"],
  ["retry when smtp is down", "mailer/outbox.py"],
  ["refreshSession", "src/auth/session.ts"],
  ["TaxTable.rateFor()", "src/billing/tax.ts"],
  ["update the readme", "README.md"],
  ["TypeError: session expiry\n    at x (/ci/shop/src/billing/tax.ts:2:1)", "src/billing/tax.ts"],
  ["TypeError: session expiry\n    at hashPassword (/ci/dist/main.js:2:1)", "src/auth/password.ts"],
])("%s finds %s", async (task, path) => expect(await first(shared, task)).toBe(path));

test("the command names the owner, key symbols and tests, and leaves the work tree clean", () => {
  const { stdout } = shared.run(["code", "locate", "-", "--json", "--limit", "1"], { input: "refresh the token" });
  expect(JSON.parse(stdout).files).toEqual([
    {
      path: "src/auth/session.ts",
      score: expect.any(Number),
      module: "access",
      symbols: ["refreshSession"],
      tests: ["test/login.test.ts"],
    },
  ]);
  expect(shared.cmap("code", "locate", "deliver pending")).toContain(
    "mailer/outbox.py [mailer]: Outbox.deliver_pending:2-3\n        tests: tests/test_outbox.py",
  );
  expect(shared.git("status", "--porcelain")).toBe("");
});

test("a test that only shares a word with a file is not its test", async () => {
  const box = new Sandbox({
    "src/trie/node.ts": "export const walrus = 1;",
    "src/trie/leaf.ts": "export const narwhal = 1;",
    "src/trie/leaf.test.ts": "",
    "src/mail/index.ts": "export const penguin = 1;",
    "test/node/index.test.ts": 'import "node:http";',
    "test/mail/index.test.ts": "",
    "test/autumn/leaf.test.ts": "",
  });
  const testsFor = async (task: string) => (await locate(box.project, task)).files[0]?.tests;
  expect(await testsFor("walrus")).toEqual([]);
  expect(await testsFor("narwhal")).toEqual(["src/trie/leaf.test.ts"]);
  expect(await testsFor("penguin")).toEqual(["test/mail/index.test.ts"]);
});

test("finding nothing exits 1, and an empty or huge task exits 2", () => {
  const none = shared.run(["code", "locate", "zebra", "--json"]);
  expect([none.status, JSON.parse(none.stdout).files]).toEqual([1, []]);
  expect(shared.json("code", "locate", " ").error.code).toBe("empty-task");
  expect(shared.run(["code", "locate", "-"], { input: "a ".repeat(60_000) }).status).toBe(2);
});

test("a brief gets no files for talk that shares a word with the code", async () => {
  expect(await first(shared, "which country won the football cup")).toBe("src/billing/tax.ts");
  expect(guessFiles(await openLocator(shared.project), "which country won the football cup", 5).likelyFiles).toEqual(
    [],
  );
});

test("edits, new files, removals and commits show at once, and a damaged cache is rebuilt", async () => {
  const box = shop();
  expect(await first(box, "walrus")).toBeUndefined();
  box.write({ "src/billing/tax.ts": "// walrus\n", "src/zoo.go": "func FeedPenguin() {}\n" });
  expect([await first(box, "walrus"), await first(box, "penguins")]).toEqual(["src/billing/tax.ts", "src/zoo.go"]);
  box.remove("src/zoo.go");
  expect(await first(box, "penguins")).toBeUndefined();
  change(box.commit(), "src/auth/password.ts", "Keep the giraffes out");
  expect(await first(box, "giraffe")).toBe("src/auth/password.ts");
  const updated = await locate(box.project, "walrus session");
  fs.truncateSync(box.path(".context/cache/locate-files.bin"), 200);
  expect(await locate(box.project, "walrus session")).toEqual(updated);
});

test("it works without git, skips what it cannot read, and counts it", async () => {
  const box = new Sandbox({
    ...SHOP_CODE,
    ".gitignore": "built/\n",
    "built/a.js": "walrus",
    "src/binary.js": Buffer.from("walrus\0"),
    "src/huge.js": "walrus\n".repeat(200_000),
    "src/packed.js": "walrus;".repeat(500),
    "src/wide.cs": Buffer.from("\uFEFFclass Narwhal {\r\n}", "utf16le"),
  });
  fs.symlinkSync("loop", box.path("loop"));
  expect(await locate(box.project, "walrus")).toMatchObject({
    files: [],
    skipped: 2,
    notes: [expect.stringContaining("no git history")],
  });
  expect(await first(box, "narwhal")).toBe("src/wide.cs");
  expect((await locate(new Sandbox().project, "walrus")).files).toEqual([]);
});

test.each([
  ["func (s *Server) Listen(port int) error {", "Listen"],
  ["pub(crate) async fn read_all() {", "read_all"],
  ["    public static List<String> names(int limit) throws IOException {", "names"],
  ["type Modifier func(*Command)", "Modifier"],
  ["    pub const NORMAL: u16 = 1000;", "NORMAL"],
  ['  private static final String UTC_ID = "UTC";', "UTC_ID"],
  ["with open(path) as file:\nlimit = 3", "limit"],
  ["export default defineConfig({});\nconst enum Lang {}", "Lang"],
  ["  def self.build(attrs)", "build"],
  ["  private onDrop = async (event: DragEvent) => {", "onDrop"],
  ["  if (ready) {\n  }\nexport type Id = string;", "Id"],
])("%s declares %s", (text, name) => expect(textParser.extract("", text).declarations).toMatchObject([{ name }]));

test.each([
  ["  proto.add = function (value, unit) {", "function add"],
  ["Cart.prototype.type = async function () {", "function type"],
  ["  dayjs.weekdays = order => short(order)", "function weekdays"],
  ["exports.total = (cart) => {", "function total"],
  ["module.exports = function parse(text) {", "function parse"],
  ["module.exports = class Cart {", "class Cart"],
  ["module.exports = function (text) {\n  this.size = (a + b) * 2\n  a.b == c", ""],
])("in JavaScript, %s declares %s", (text, declared) => {
  const { declarations } = textParser.extract("a.js", text);
  expect(declarations.map(({ kind, name }) => `${kind} ${name}`).join()).toBe(declared);
});
