import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { doubts } from "../../src/drift/doubts.js";
import { markReviewed } from "../../src/drift/mark.js";
import { Sandbox } from "../support/sandbox.js";
import { moduleDoc } from "../support/shop.js";
import { DOC, edit, findings } from "./project.js";

async function watching(files, words, section = "Constraints") {
  const facts = words.map((word) => `- Mind \`${word}\`.\n`).join("");
  const box = new Sandbox({ ...files, [DOC]: moduleDoc("auth", "paths: [src]", `## ${section}\n\n${facts}`) });
  await markReviewed(box.project, { all: true, reviewer: "Test" });
  return box;
}

const doubted = async (box) => (await findings(box)).map(({ code, factText }) => `${code} ${factText.slice(6, -2)}`);

/** Each has a limit of 3, 30 minutes that `expiry` reads, a maxAge of 14, a variable, a flag and an unused 77. */
const SOURCES = {
  "s.ts": `const MINUTES = 30;
const UNUSED = 77;
export const MAX_TRIES = 3;
export function expiry(n: number) { return n + MINUTES; }
export const options = { maxAge: 14 };
export function key(args: string[]) { return args.includes("--dry-run") && process.env.SESSION_KEY; }`,
  "s.vue": `<script setup>
const MINUTES = 30;
const UNUSED = 77;
const MAX_TRIES = 3;
function expiry(n) { return n + MINUTES; }
const options = { maxAge: 14 };
function key(args) { return args.includes("--dry-run") && import.meta.env.SESSION_KEY; }
</script>`,
  "s.py": `MINUTES = 30
UNUSED = 77
MAX_TRIES = 3
options = {"maxAge": 14}
def expiry(n):
    return n + MINUTES
def key(args):
    return "--dry-run" in args and os.environ["SESSION_KEY"]`,
  "s.go": `package s
const (
\tMINUTES = 30
\tUNUSED = 77
)
const MAX_TRIES = 3
type Options struct { maxAge int }
var options = Options{maxAge: 14}
func expiry(n int) int { return n + MINUTES }
func key(arg string) bool { return arg == "--dry-run" && os.Getenv("SESSION_KEY") != "" }`,
  "s.rs": `const MINUTES: u32 = 30;
const UNUSED: u32 = 77;
pub const MAX_TRIES: u32 = 3;
struct Options { maxAge: u32 }
static options: Options = Options { maxAge: 14 };
pub fn expiry(n: u32) -> u32 { n + MINUTES }
fn key(arg: &str) -> bool { arg == "--dry-run" && env::var("SESSION_KEY").is_ok() }`,
  "S.java": `class S {
  static final int MINUTES = 30;
  static final int UNUSED = 77;
  static final int MAX_TRIES = 3;
  int expiry(int n) { return n + MINUTES; }
  void setUp(Options options) { options.maxAge = 14; }
  boolean key(String arg) { return arg.equals("--dry-run") && System.getenv("SESSION_KEY") != null; }
}`,
  "S.cs": `class S {
  const int MINUTES = 30;
  const int UNUSED = 77;
  const int MAX_TRIES = 3;
  static Options options = new Options { maxAge = 14 };
  int expiry(int n) { return n + MINUTES; }
  bool Key(string arg) { return arg == "--dry-run" && Environment.GetEnvironmentVariable("SESSION_KEY") != null; }
}`,
  "s.c": `#define MINUTES 30
#define UNUSED 77
#define MAX_TRIES 3
struct settings options = { .maxAge = 14 };
int expiry(int n) { return n + MINUTES; }
int key(char *arg) { return strcmp(arg, "--dry-run") && getenv("SESSION_KEY"); }`,
  "s.cpp": `namespace auth {
constexpr int MINUTES = 30;
constexpr int UNUSED = 77;
const int MAX_TRIES = 3;
void setUp(Options& options) { options.maxAge = 14; }
int expiry(int n) { return n + MINUTES; }
bool key(std::string arg) { return arg == "--dry-run" && std::getenv("SESSION_KEY"); }
}`,
  "s.rb": `MINUTES = 30
UNUSED = 77
class Session
  MAX_TRIES = 3
  def expiry(n)
    n + MINUTES
  end
  def key(args)
    options = { maxAge: 14 }
    args.include?("--dry-run") && ENV["SESSION_KEY"]
  end
end`,
  "s.php": `<?php
class Session {
  const MINUTES = 30;
  const UNUSED = 77;
  const MAX_TRIES = 3;
  public $options = ['maxAge' => 14];
  function expiry($n) { return $n + self::MINUTES; }
  function key($arg) { return $arg === '--dry-run' && getenv('SESSION_KEY'); }
}`,
  "S.kt": `const val MINUTES = 30
const val UNUSED = 77
const val MAX_TRIES = 3
val options = Options(
    maxAge = 14,
)
fun expiry(n: Int): Int {
    return n + MINUTES
}
fun key(arg: String) = arg == "--dry-run" && System.getenv("SESSION_KEY") != null`,
};

describe.each(Object.entries(SOURCES))("in %s", (name, source) => {
  it("each value and string puts its own fact in doubt, and no other", async () => {
    const file = `src/${name}`;
    const box = await watching({ [file]: `${source}\n` }, [
      "MAX_TRIES = 3",
      "expiry",
      "options.maxAge",
      "SESSION_KEY",
      "--dry-run",
    ]);
    const after = (from, to) => doubted(edit(box.write({ [file]: `${source}\n` }), file, from, to));
    expect({
      unused: await after("77", "78"),
      limit: await after(/\b3\b/, "99"),
      read: await after("30", "5"),
      property: await after("14", "1"),
      variable: await after("SESSION_KEY", "AUTH_KEY"),
      flag: await after("--dry-run", "--dry-run-all"),
    }).toEqual({
      unused: [],
      limit: ["symbol-changed MAX_TRIES = 3"],
      read: ["value-changed expiry"],
      property: ["value-changed options.maxAge"],
      variable: ["name-gone SESSION_KEY"],
      flag: ["name-gone --dry-run"],
    });
  });
});

describe("a constant that a function reads", () => {
  const FILE = "src/time.ts";
  const TIME = "const HOUR = 60;\nconst LIFE = 2 * HOUR;\nexport function expiry() { return LIFE; }\n";

  it("is followed through other constants, and marks the fact for an agent", async () => {
    const box = await watching({ [FILE]: TIME }, ["expiry()"]);
    expect(await doubts(box.project)).toEqual([]);
    expect(await doubts(edit(box, FILE, "60", "61").project)).toMatchObject([
      { reason: "`expiry` reads `HOUR`, which has changed since review", source: { path: FILE, line: 1 } },
    ]);
  });

  it("may move to another file, with its value", async () => {
    const box = await watching({ [FILE]: TIME }, ["expiry()"]);
    edit(box, FILE, "const HOUR = 60;", 'import { HOUR } from "./units.js";');
    expect(await doubted(box.write({ "src/units.ts": "export const HOUR = 60;\n" }))).toEqual([]);
    expect(await doubted(edit(box, "src/units.ts", "60", "6"))).toEqual(["value-changed expiry()"]);
  });

  it.each([
    ["A.java", "class A {\n  static int LIFE = 60;\n  static class B {\n    int expiry() { return LIFE; }\n  }\n}"],
    ["a.rb", "module A\n  LIFE = 60\n  class B\n    def expiry\n      LIFE\n    end\n  end\nend"],
    ["a.py", "class A:\n    LIFE = 60\n    def expiry(self):\n        return self.LIFE"],
    ["a.py", 'LIFE = 60\ndef expiry(n=1):\n    return f"{LIFE}s"'],
    ["a.rs", 'const LIFE: u8 = 60;\nfn expiry() -> String { format!("{LIFE}s") }'],
    ["a.rs", "struct A;\nimpl A {\n    const LIFE: u8 = 60;\n    fn expiry() -> u8 { Self::LIFE }\n}"],
    ["a.go", "package a\nvar life = 60 * time.Second\ntype A struct{}\nfunc (a *A) expiry() int { return life }"],
    ["a.ts", "enum Life { Long = 60 }\nexport const expiry = (n = Life.Long) => n;"],
    ["a.ts", "const life = { long: 60 };\nexport class A { expiry() { return `${life.long}s`; } }"],
    ["a.js", "const LIFE = 60;\nexports.expiry = function () { return { LIFE }; };"],
  ])("is found however %s reaches it (%#)", async (name, source) => {
    const box = await watching({ [`src/${name}`]: `${source}\n` }, ["expiry()"]);
    expect(await doubted(edit(box, `src/${name}`, "60", "61"))).toEqual(["value-changed expiry()"]);
  });

  it("is not one that a parameter hides, nor another overload's", async () => {
    const box = await watching(
      {
        [FILE]: "const limit = 60;\nexport function clamp(limit: number) { return limit; }\n",
        "src/A.java":
          "class A {\n  static int B = 1;\n  static int C = 2;\n  int pay(int n) { return B; }\n  int pay(long n) { return C; }\n}\n",
      },
      ["clamp", "A#pay(int)"],
    );
    expect(await doubted(edit(edit(box, FILE, "60", "6"), "src/A.java", "2", "3"))).toEqual([]);
    expect(await doubted(edit(box, "src/A.java", "1", "4"))).toEqual(["value-changed A#pay(int)"]);
  });
});

describe("a key", () => {
  it.each([
    ["src/app.yml", "session:\n  ttl: 30 # minutes\ncache:\n  ttl: 5\n", "session.ttl"],
    ["src/app.toml", "[session]\nttl = 30\n[cache]\nttl = 5\n", "session.ttl"],
    ["src/app.json", '{\n  "session": {\n    "ttl": 30\n  },\n  "cache": {\n    "ttl": 5\n  }\n}\n', "session.ttl"],
    ["src/app.json", '{ "session": { "ttl": 30 }, "cache": { "ttl": 5 } }\n', "session.ttl"],
    ["src/app.properties", "session.ttl=30\ncache.ttl=5\n", "session.ttl"],
    [".env.example", "SESSION_TTL=30\nCACHE_TTL=5\n", "SESSION_TTL"],
    ["src/a.ts", "export const ttl = process.env.SESSION_TTL ?? 30, other = 5;\n", "process.env.SESSION_TTL"],
    ["src/a.py", 'a = conf.get("session.ttl", 30)\nb = conf.get("cache.ttl", 5)\n', "session.ttl"],
    ["src/a.ts", "fetch(url, { keepalive: 30, priority: 5 });\n", "keepalive: 30"],
    ["src/a.ts", "export enum Life { Long = 30, Short = 5 }\n", "Life.Long"],
    ["src/a.ts", "const ttl = () => 0;\nexport const session = { ttl: 30, other: 5 };\n", "session.ttl"],
  ])("in %s is watched for its own value (%#)", async (file, text, word) => {
    const box = await watching({ "src/index.ts": "", [file]: text }, [word]);
    expect(await doubted(box.write({ [file]: `\uFEFF${text.replaceAll("\n", "\r\n")}` }))).toEqual([]);
    expect(await doubted(edit(box, file, "5", "6"))).toEqual([]);
    expect(await doubted(edit(box, file, "30", "31"))).toEqual([expect.stringContaining(`-changed ${word}`)]);
  });

  it("may be formatted or moved, and is not kept alive by a comment or a test", async () => {
    const box = await watching(
      { "src/a.ts": "export const options = { maxAge: 30, key: process.env.SESSION_KEY };\n" },
      ["options.maxAge", "SESSION_KEY"],
    );
    box.write({
      "src/a.ts": "// Once read SESSION_KEY.\n",
      "src/a.test.ts": "process.env.SESSION_KEY = 'x';\n",
      "src/b.ts": "export const options = {\n  key: process.env['SESSION_KEY'],\n  'maxAge': (30), // days\n}\n",
    });
    expect(await doubted(box)).toEqual([]);
    expect(await doubted(edit(box, "src/b.ts", "SESSION_KEY", "KEY"))).toEqual(["name-gone SESSION_KEY"]);
  });

  it("is not kept alive by a message or a settings file, once the code reads another", async () => {
    const box = await watching(
      { "src/a.ts": 'if (!process.env.SESSION_KEY) fail("Set SESSION_KEY first");\n', "src/app.yml": "SESSION_KEY:\n" },
      ["SESSION_KEY"],
    );
    expect(await findings(edit(box, "src/a.ts", "env.SESSION_KEY", "env.AUTH_KEY"))).toMatchObject([
      { reason: "`SESSION_KEY` is no longer used in the code", source: { path: "src/a.ts" } },
    ]);
  });

  it("is watched in its module's tests or examples, if the product lacks it", async () => {
    const box = await watching({ "src/a.test.ts": "run(process.env.TEST_MODE);\n" }, ["TEST_MODE"]);
    fs.renameSync(box.path("src/a.test.ts"), box.path("src/b.test.ts"));
    expect(await doubted(box)).toEqual([]);
    expect(await doubted(edit(box, "src/b.test.ts", "TEST_MODE", "MODE"))).toEqual(["name-gone TEST_MODE"]);
  });

  it("goes before a file of that name in another module", async () => {
    const box = await watching({ "src/a.ts": "const alias = { js: 30 };\n", "lib/alias.js": "" }, ["alias.js"]);
    expect(await doubted(edit(box, "src/a.ts", "30", "31"))).toEqual(["value-changed alias.js"]);
  });

  it("raises one finding for a fact that names it twice", async () => {
    const box = await watching({ "src/a.ts": "const a = { maxAge: 30 };\n" }, ["a.maxAge`,\n  yes `a.maxAge"]);
    expect(await findings(edit(box, "src/a.ts", "30", "31"))).toHaveLength(1);
  });

  it("need only exist for prose", async () => {
    const box = await watching({ "src/a.ts": "export const options = { maxAge: 30 };\n" }, ["options.maxAge"], "Notes");
    expect(await findings(edit(box, "src/a.ts", "30", "31"))).toEqual([]);
    expect(await findings(edit(box, "src/a.ts", "maxAge", "life"))).toMatchObject([{ code: "name-gone" }]);
  });
});

it("takes a flag for used once it has a short form, and not once only a message names it", async () => {
  const box = await watching({ "src/cli.ts": 'program.option("--dry-run");' }, ["--dry-run"]);
  expect(await doubted(box.write({ "src/cli.ts": 'program.option("-n, --dry-run [mode]");' }))).toEqual([]);
  expect(await doubted(box.write({ "src/cli.ts": 'fail("--dry-run is no more");' }))).toEqual(["name-gone --dry-run"]);
});
