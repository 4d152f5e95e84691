import { readFileSync } from "node:fs";
import fc from "fast-check";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { expect, it } from "vitest";
import { countTokens } from "../../src/platform/tokens.js";

it("counts real code and prose exactly as the o200k tokenizer does", () => {
  const texts = [
    readFileSync("node_modules/rxjs/src/internal/Observable.ts", "utf8"),
    readFileSync("node_modules/rxjs/README.md", "utf8"),
    "多人对话页面消息发不出去，ログインできない。It's naïve — we'LL see… 🧦👩‍👩‍👧",
  ];
  for (const text of texts) expect(countTokens(text)).toBe(encode(text).length);
});

it("counts any text exactly", () => {
  const text = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.string({ unit: "binary-ascii" }),
    fc.lorem(),
    fc.base64String(),
  );
  fc.assert(
    fc.property(text, (any) => void expect(countTokens(any)).toBe(encode(any).length)),
    { seed: 5, numRuns: 1000 },
  );
});

it("never undercounts a very long run", () => {
  for (const unit of ["a", "汉字", "=-", " ", "xq"]) {
    const text = unit.repeat(1500);
    expect(countTokens(text)).toBeGreaterThanOrEqual(encode(text).length);
  }
});
