import { describe, expect, it } from "vitest";
import { fingerprintsOf } from "../../src/languages/versions.js";
import { Sandbox } from "../support/sandbox.js";
import { moduleDoc } from "../support/shop.js";
import { GO, JAVA, PYTHON, RUST } from "./projects.js";

const CASES = [
  {
    files: PYTHON,
    symbol: "Text.append",
    home: "src/shop/text.py",
    users: ["src/shop/__init__.py", "src/shop/view/table.py"],
    tests: "pytest tests/test_text.py",
    check: "pytest tests",
    purpose: undefined,
    ban: ["src/shop/view", "src/shop/text.py"],
    harmless: [
      ["'x')", '"x",  # The default.\n    )'],
      ["Adds to it.", "Appends."],
      ["if more:", "if (more):"],
    ],
    harmful: [
      ["    @cached\n", ""],
      ["        return self\n", "            return self\n"],
    ],
  },
  {
    files: GO,
    symbol: "(*Client).Get",
    home: "api/client.go",
    users: ["api/new.go", "cmd/run.go"],
    tests: "go test ./api",
    check: "go test ./api/...",
    purpose: "Package api talks to the shop's server.",
    ban: ["cmd", "api"],
    harmless: [["path string)", "\n\tpath string, // Escaped.\n)"]],
    harmful: [["len(path)", "-len(path)"]],
  },
  {
    files: RUST,
    symbol: "Router::route",
    home: "web-core/src/routing/mod.rs",
    users: ["web-core/src/lib.rs"],
    tests: "cargo test -p web-core",
    check: "cargo test -p web-core",
    purpose: "Routes requests to handlers.",
    ban: ["app", "web-core"],
    harmless: [
      ['"" => self,', '"" => {\n self\n }'],
      ["    #[track", "    /// Adds one.\n    #[track"],
    ],
    harmful: [
      ["    #[track_caller]\n", ""],
      ["&str", "String"],
    ],
  },
  {
    files: JAVA,
    symbol: "Json#write(Object, Type)",
    home: "core/src/main/java/com/shop/Json.java",
    users: ["app/src/main/java/com/app/Main.java", "core/src/test/java/com/shop/JsonTest.java"],
    tests: "mvn test -pl core -am -Dtest=JsonTest -Dsurefire.failIfNoSpecifiedTests=false",
    check: "mvn test -pl core -am",
    purpose: "Writes objects as JSON text.",
    ban: ["app", "core"],
    harmless: [
      ['"{" + value', '"{" /* opens */\n + value'],
      ['{ return ""; }', '{ return "other overload"; }'],
    ],
    harmful: [
      ["  @Checked\n", ""],
      ["java.lang.reflect.Type type", "int type"],
    ],
  },
];

describe.each(CASES)("$home", ({ files, symbol, home, users, tests, check, purpose, ban, harmless, harmful }) => {
  const marked = (mark: string) =>
    Object.entries(files)
      .flatMap(([path, text]) =>
        text.split("\n").flatMap((line, at) => (line.endsWith(mark) ? `${path}:${at + 1}` : [])),
      )
      .sort();
  const places = (rows: { path: string; line: number }[]) => rows.map(({ path, line }) => `${path}:${line}`).sort();
  const findings = (box: Sandbox) =>
    JSON.parse(box.run(["drift", "--json"]).stdout).issues.filter(({ grade }) => grade);

  it("finds a declaration as its users write it, its importers, its callers and its tests", () => {
    const box = new Sandbox(files).commit();
    expect(box.json("code", "find", symbol).matches[0].path).toBe(home);
    const { dependents, typeOnlyDependents } = box.json("code", "relates", home);
    expect([...dependents, ...typeOnlyDependents].sort()).toEqual(users);
    const { callers, unconfirmed, warnings } = box.json("code", "callers", symbol, "--limit", "0");
    expect([places(callers), places(unconfirmed), warnings]).toEqual([marked("CALL"), marked("MAYBE"), []]);
    expect(box.json("code", "affected", home).command).toBe(tests);
  });

  it("drafts a check that --all accepts", () => {
    const box = new Sandbox(files).commit();
    const { filed } = box.json("adopt");
    expect(filed.map(({ change }) => change.command)).toContain(check);
    if (purpose) expect(filed.map(({ change }) => change.purpose)).toContain(purpose);
    box.cmap("remember", `${check} --exec=x`, "--kind", "verify");
    expect(box.json("inbox", "accept", "--all", "--reviewer", "t").skipped).toMatchObject([
      { reason: expect.stringContaining("--exec=x") },
    ]);
  });

  it("enforces a ban, and doubts a fact when its code changes but not when its form does", () => {
    const box = new Sandbox({ ...files, ".context/modules/low.md": moduleDoc("low", `paths: [${ban[1]}]`) });
    box.cmap("init", "--auto");
    box.cmap("remember", `\`${symbol}\` is slow`, "--kind", "trap", "--module", "low");
    box.cmap("inbox", "accept", "--all", "--reviewer", "t");
    const after = ([from, to]: string[]) => {
      expect(files[home]).toContain(from);
      return findings(box.write({ [home]: files[home].replace(from, to) })).length;
    };
    expect([harmless.map(after), harmful.map(after)]).toEqual([harmless.map(() => 0), harmful.map(() => 1)]);
    box.write({
      ...files,
      ".context/modules/high.md": moduleDoc("high", `paths: [${ban[0]}]\nrelations:\n  must_not_depend_on: [low]`),
    });
    expect(findings(box)).toMatchObject([{ code: "forbidden-import" }]);
  });
});

it.each([
  [
    "Cart.cs",
    "namespace Shop { class Cart { int size; public int Total(int tax) { return Sum(tax); } int Sum(int a) => a; } }",
    "Cart Cart.size Cart.Total Cart.Sum",
  ],
  [
    "cart.c",
    "#define MOST 3\ntypedef struct { int size; } cart;\nint Sum(int a);\nstatic int *Total(int tax) { int b; return Sum(tax); }\nint Sum(int a) { return a; }",
    "MOST cart cart.size Total Sum",
  ],
  [
    "cart.cpp",
    "class Cart { int Total(int tax); };\nint Cart::Sum(int a) { return a; }\nint run() { return Sum(1); }",
    "Cart Cart.Total Cart.Sum run",
  ],
  [
    "cart.rb",
    "module Shop\n  MOST = 3\n  class Cart\n    def total(tax)\n      self.Sum tax\n    end\n    def self.Sum(a) = a\n  end\nend\n",
    "Shop Shop.MOST Shop.Cart Shop.Cart.total Shop.Cart.Sum",
  ],
  [
    "cart.php",
    "<?php class Cart { const MOST = 3; private $size; function total($tax) { return $this->Sum($tax); } function Sum($a) { return $a; } }",
    "Cart Cart.MOST Cart.size Cart.total Cart.Sum",
  ],
])(
  "%s has an outline, calls by name that are unconfirmed, and answers that say what is not read",
  async (path, text, names) => {
    const box = new Sandbox({ [path]: text }).commit();
    const { items } = box.json("code", "outline", path);
    expect(items.map(({ container, name }) => [container, name].filter(Boolean).join(".")).join(" ")).toBe(names);
    expect(JSON.parse(box.run(["code", "callers", "Sum", "--json"]).stdout)).toMatchObject({
      callers: [],
      unconfirmed: [{ kind: "call" }],
    });
    expect(JSON.parse(box.run(["code", "impact", path, "--json"]).stdout).warnings).toEqual([
      expect.stringContaining("reads no imports"),
    ]);
    const print = async (source: string) => (await fingerprintsOf(path, source)).surface().print;
    const remark = path.endsWith(".rb") ? "\n# A remark." : "\n/* A remark. */";
    expect(await print(text + remark)).toBe(await print(text));
    expect(await print(text.replace("tax", "fee"))).not.toBe(await print(text));
  },
);

it("says where code that it cannot read may change an answer, and counts it", () => {
  const box = new Sandbox({ ...JAVA, "app/src/main/kotlin/Run.kt": "fun launch() = Sink()\n" }).commit();
  const warnings = (...args: string[]) => JSON.parse(box.run(["code", ...args, "--json"]).stdout).warnings.join();
  expect([warnings("impact", "Sink.java"), warnings("callers", "Sink"), warnings("find", "launch")]).toEqual(
    Array(3).fill(expect.stringContaining("Run.kt")),
  );
  expect(warnings("impact", "Json.java")).toBe("");
  expect(box.json("code", "status").languages).toEqual([
    { name: "Java", files: 5, reads: "all" },
    { name: ".kt", files: 1, reads: "nothing" },
  ]);
});

it("links a Go file to a neighbour that comes to declare what it uses", () => {
  const box = new Sandbox({ ...GO, "api/use.go": "package api\n\nvar size = most\n" }).commit();
  const dependents = () => box.json("code", "relates", "api/unrelated.go").dependents;
  expect(dependents()).toEqual(["cmd/run.go"]);
  box.write({ "api/unrelated.go": "package api\n\nconst most = 1\n" });
  expect(dependents()).toEqual(["api/use.go", "cmd/run.go"]);
});

it("does not drop a call through a library's interface", () => {
  const box = new Sandbox({
    "Job.java":
      "class Job implements Runnable {\n  public void run() {}\n  void go(Runnable any, Thread other) {\n    any.run();\n    other.run();\n  }\n}\n",
  }).commit();
  expect(JSON.parse(box.run(["code", "callers", "Job.run", "--json"]).stdout)).toMatchObject({
    callers: [],
    unconfirmed: [{ line: 4 }],
  });
});

it("ranks first the part of a Go package that its importers use", () => {
  const user = (name) => `package ${name}\n\nimport "shop/util"\n\nvar size = util.Width()\n`;
  const box = new Sandbox({
    "go.mod": "module shop\n",
    "util/a.go": "package util\n\nfunc Idle() {}\n",
    "util/z.go": "package util\n\nfunc Width() int { return 1 }\n\nfunc Height() int { return 1 }\n",
    "cart/cart.go": user("cart"),
    "till/till.go": user("till"),
  }).commit();
  expect(box.json("code", "symbols").symbols[0]).toMatchObject({ name: "Width", users: 2 });
});

it("finds the calls in a Python file that has comments at the margin", () => {
  const box = new Sandbox({
    "a.py":
      'class A:\n    @staticmethod\n# it\'s off\n    def b():\n        return ("#" +\n# off\n            "c")\n\n    def d(self):\n        return self.b()\n',
  }).commit();
  expect(box.json("code", "callers", "A.b")).toMatchObject({ callers: [{ line: 10, name: "A.d" }], unconfirmed: [] });
});

it("does not say that nothing uses a file whose users it cannot see", () => {
  const box = new Sandbox({ "Cart.cs": "class Cart {}" }).commit();
  expect(box.run(["code", "impact", "Cart.cs"]).stdout).toMatch(/^The code that cmap could follow has no use of/);
});

it("calls a declaration what its language does, and outlines a method under no stranger", () => {
  const box = new Sandbox({
    "a.go": "package a\ntype File struct {\n\tName string\n}\nfunc Open() {}\nfunc (f *File) Read() {}\n",
    "b.rs": "pub trait Shape {\n    fn area(&self);\n}\nmacro_rules! square { () => {} }\n",
  });
  expect(box.cmap("code", "outline", "a.go")).toBe(
    "a.go\n  2-4  struct File\n    3  Name\n  5  function Open()\n  6  method File.Read()\n",
  );
  expect(box.cmap("code", "outline", "b.rs")).toContain("1-3  pub trait Shape\n    2  area(&self)\n  4  macro square(");
  expect(box.cmap("code", "find", "square")).toBe("b.rs:4  macro square\n");
  expect(box.cmap("code", "search", "shape", "--kind", "trait")).toBe("b.rs:1  trait Shape\n");
  for (const kind of ["struct", "class"])
    expect(box.json("code", "find", "File", "--kind", kind).matches).toMatchObject([
      { kind: "class", kindName: "struct" },
    ]);
});

it.each([
  [PYTHON, "src/shop/text.py", "tests/test_text.py"],
  [GO, "api/client.go", "api/client_test.go"],
  [JAVA, "core/src/main/java/com/shop/Json.java", "core/src/test/java/com/shop/JsonTest.java"],
  [
    {
      "Cargo.toml": "",
      "src/lib.rs": "mod a;\nmod b;",
      "src/a.rs": "",
      "src/b.rs": "use crate::a::f;\n#[test]\nfn t() {}",
    },
    "src/a.rs",
    "src/b.rs",
  ],
])("finds the tests of a deleted file (%#)", (files, deleted, test) => {
  const box = new Sandbox(files).commit();
  box.git("rm", "-q", deleted);
  expect(box.json("code", "affected", "--changed").tests.map(({ path }) => path)).toContain(test);
});

it("says that a change reaches a conftest.py, whose fixtures any test may use", () => {
  const box = new Sandbox({
    "shop.py": "def cart(): pass\n",
    "tests/conftest.py": "from shop import cart\ndef full(): return cart()\n",
    "tests/test_pay.py": "def test_pay(full): pass\n",
  });
  for (const query of ["affected shop.py", "affected cart", "impact cart"])
    expect(box.run(["code", ...query.split(" ")]).stderr).toContain("Any test may depend on tests/conftest.py");
});
