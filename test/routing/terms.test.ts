import fc from "fast-check";
import { expect, test } from "vitest";
import { lookUp, writeTable } from "../../src/graph/rank-table.js";
import { termsOf } from "../../src/platform/terms.js";

test.each([
  ["parseURLs", ["pars", "url", "parseurl"]],
  ["HTTPServer", ["http", "server", "httpserver"]],
  ["snake_case __init__", ["snake", "case", "snakecas", "init"]],
  ["OAuth utf8 base64Encode", ["oauth", "utf8", "base64", "encod", "base64encod"]],
  ["Ｃafés", ["cafe"]],
  ["cafe\u0301", ["cafe"]],
  ["修复登录bug", ["修复", "登录", "bug"]],
  ["ﾛｸﾞｲﾝを直す", ["ログイン", "を", "直す"]],
  ["Привет → “мир”", ["привет", "мир"]],
])("%s is split into its terms", (text, terms) => expect(termsOf(text)).toEqual(terms));

test("no text gives an empty term, or one that would break a table", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => termsOf(text).every((term) => /^\S+$/.test(term))),
    { seed: 1 },
  );
});

test("a table finds each of its keys and no other", () => {
  const key = fc.stringMatching(/^[a-c =]{1,4}$/);
  fc.assert(
    fc.property(fc.dictionary(key, fc.stringMatching(/^[\d,]*$/)), key, (entries, other) => {
      const table = writeTable(Object.entries(entries));
      for (const each of [...Object.keys(entries), other]) expect(lookUp(table, each)).toBe(entries[each]);
    }),
    { seed: 1 },
  );
});
