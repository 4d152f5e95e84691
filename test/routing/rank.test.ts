import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { readContext } from "../../src/context/read.js";
import { buildRankIndex, rankModules, type RankIndex } from "../../src/graph/rank.js";
import { Sandbox } from "../support/sandbox.js";
import { moduleDoc } from "./support.js";

const MAP = `# Project Map
## Module Map
| Module | Purpose | Paths | Doc | Aliases |
|-|-|-|-|-|
| author | Bylines | src/author | .context/modules/author.md | columnist |
## Natural Language Route
| User Words | Module | Read First |
|-|-|-|
| shopping cart | shop | |
`;

let index: RankIndex;
const rank = (task: string) => rankModules(index, task);
const ids = (task: string) => rank(task).matches.map(({ id }) => id);

beforeAll(async () => {
  const box = new Sandbox({
    ".context/MAP.md": MAP,
    ...moduleDoc(
      "auth",
      "paths: [src/auth]\naliases: [sign in, 登录, ログイン, café, 404, WebSocket, c++]\nactivity: 1",
    ),
    ...moduleDoc(
      "author",
      "paths: [src/author, lib/byline.ts]\nactivity: 1",
      "## Purpose\nPortraits and biographies. It works offline.",
    ),
    ...moduleDoc(
      "busy",
      "paths: [src]\nactivity: 90\nkeywords: [sign^9, form^9, button^9, flight^9, sourcemap^6, cache^2]",
    ),
    ...moduleDoc("quiet", "paths: [tools]\nactivity: 2\nkeywords: [cache^2]\ntags: [telemetry]"),
    ...moduleDoc("shop", 'paths: ["app/(shop)/[id]", "my docs/old"]\nactivity: 1'),
    ...moduleDoc("rest", "paths: [.]\nactivity: 1"),
  });
  index = JSON.parse(JSON.stringify(buildRankIndex(await readContext(box.root))));
});

test.each([
  ["SIGN-IN is slow", "auth"],
  ["the signIn page", "auth"],
  ["ｓｉｇｎ　ｉｎ", "auth"],
  ["修复用户登录失败", "auth"],
  ["ログインできない", "auth"],
  ["list the cafes", "auth"],
  ["we answer 404", "auth"],
  ["web sockets close early", "auth"],
  ["port it to C++", "auth"],
  ["add a columnist", "author"],
  ["empty the shopping carts", "shop"],
  ["crop the portrait", "author"],
  ["byline", "author"],
  ["send less telemetry", "quiet"],
  ["the source map", "busy"],
])("%s goes to %s, with confidence", (task, id) => {
  expect(rank(task)).toMatchObject({ matches: { 0: { id } }, lowConfidence: false });
});

test("a word matches whole, and an alias only as a phrase", () => {
  expect(ids("auth")).toEqual(["auth"]);
  expect(ids("author")).toEqual(["author"]);
  expect(ids("write it in c")).toEqual([]);
  expect(ids("sign the form")[0]).toBe("busy");
});

test("an alias beats any keywords and activity, and says so", () => {
  const [first] = rank("the sign in form's button").matches;
  expect(first).toMatchObject({ id: "auth", evidence: ['alias "sign in"'], words: ["sign", "in"] });
});

test("beside an alias, a passing word of another doc's prose lists nothing, while a tag does", () => {
  expect(ids("the cafe when offline")).toEqual(["auth"]);
  expect(ids("the cafe's telemetry")).toEqual(["auth", "quiet"]);
  expect(ids("offline")).toEqual(["author"]);
});

test("activity orders the modules that matched, and adds none", () => {
  expect(ids("cache")[0]).toBe("busy");
  expect(rank("zebra crossing")).toEqual({ matches: [], lowConfidence: true });
});

test.each(["thanks, that works", "book a flight", "this and/or that"])("%s has low confidence", (task) => {
  expect(rank(task).lowConfidence).toBe(true);
});

test.each([
  ["./src/author/new.ts", "author"],
  ["src\\auth\\token.ts", "auth"],
  ["see app/(shop)/[id]/page.tsx, please", "shop"],
  ['open "my docs/old/a.md"', "shop"],
  ["byline.ts:12", "author"],
  ["at f (/home/ann/src/site/lib/byline.ts:3:9)", "author"],
  ["at C:\\ci\\src\\auth\\token.ts:3:9", "auth"],
  ["f@http://localhost:3000/src/auth/token.ts?t=1:3:9", "auth"],
  ["other/file.ts", "rest"],
])("the path in %s goes to its owner", (task, id) => expect(ids(task)[0]).toBe(id));

test("a stack trace puts the frame that threw first, before aliases and not in dependencies", () => {
  const node =
    "Error: 404\n at a (/x/node_modules/p/src/auth/i.js:1:1)\n at b (/x/src/author/b.ts:1:1)\n at /x/tools/c.ts:1:1";
  expect(ids(node)).toEqual(["author", "quiet", "auth"]);
  const python =
    'Traceback (most recent call last):\n File "/x/tools/a.py", line 1\n File "/x/src/author/b.py", line 2';
  expect(ids(python).slice(0, 2)).toEqual(["author", "quiet"]);
});

test("any text gives distinct modules, best first", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("src/auth", "sign in", "cache", "(", "a.ts", "constructor"),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const { matches } = rank(pieces.join(" "));
      expect(new Set(matches.map(({ id }) => id)).size).toBe(matches.length);
      expect(matches.map(({ score }) => score)).toEqual(matches.map(({ score }) => score).sort((a, b) => b - a));
    }),
    { seed: 1 },
  );
});
