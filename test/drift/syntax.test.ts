import { describe, expect, it } from "vitest";
import { fingerprintsOf } from "../../src/languages/versions.js";

async function printsOf(file, text) {
  const outline = await fingerprintsOf(file, `${text}\n`);
  return [outline.surface().print, ...outline.symbols().map(({ symbol, print }) => `${symbol} ${print}`)];
}

describe("a fingerprint by syntax", () => {
  it.each([
    ["the layout of code in an f-string", "a.py", `a = f'{b("c")+1:>4}'`, `a = f"{b('c') + 1:>4}"`],
    ["the case of an escape", "a.py", 'a = "\\uFE0E"', 'a = "\\ufe0e"'],
    ["strings that are joined", "a.py", 'a = ("b {} "\n  f"{c}")', 'a = f"b {{}} {c}"'],
    ["brackets around an annotation", "a.py", "def a() -> (B[c.D, 'E']): pass", 'def a() -> B[c.D, "E",]: pass'],
    ["brackets around a tuple of one", "a.py", "a = 1,", "a = (1,)"],
    [
      "comments at the margin",
      "a.py",
      'class A:\n    @property\n    def b(self):\n        return ("#" +\n            c)',
      'class A:\n    @property\n# it\'s off\n    def b(self):\n        return ("#" +\n# off\n            c)',
    ],
    [
      "an arm's braces in a macro",
      "a.rs",
      "macro_rules! a { () => { match b { C => D { e }, } }; }",
      "macro_rules! a { () => { match b { C => { D { e } } } }; }",
    ],
  ])("ignores %s", async (_, file, before, after) => {
    expect(await printsOf(file, after)).toEqual(await printsOf(file, before));
  });

  it.each([
    ["a format", "a.py", 'a = f"{b:>4}"', 'a = f"{b:>5}"'],
    ["a conversion", "a.py", 'a = f"{b!r}"', 'a = f"{b!s}"'],
    ["a lost f", "a.py", 'a = f"{b}"', 'a = "{b}"'],
    ["a lost r", "a.py", 'a = r"\\n"', 'a = "\\n"'],
    ["a lost b", "a.py", 'a = b"c"', 'a = "c"'],
    ["space in a string", "a.py", 'a = "b "', 'a = "b"'],
    ["a comma between strings", "a.py", 'a = ["b", "c"]', 'a = ["b" "c"]'],
    ["a comma that makes a tuple", "a.py", "a = 1", "a = 1,"],
    ["an array's length", "a.rs", "fn a() { [0; 4] }", "fn a() { [0, 4] }"],
    ["a vector's length", "a.rs", "fn a() { vec![0; 4] }", "fn a() { vec![0, 4] }"],
  ])("notices %s", async (_, file, before, after) => {
    expect(await printsOf(file, after)).not.toEqual(await printsOf(file, before));
  });
});
