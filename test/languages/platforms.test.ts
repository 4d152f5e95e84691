import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

const ask = (box: Sandbox, ...args: string[]) => JSON.parse(box.run(["code", ...args, "--json"]).stdout);
const places = (rows) => rows.map(({ path, line }) => `${path}:${line}`);

const POLLER =
  "package sys\ntype poller struct{}\nfunc (p poller) Wait() {}\nfunc Open() {}\nfunc again() { Open() }\n";
const GO = {
  "go.mod": "module shop\n",
  "sys/open_linux.go": POLLER,
  "sys/open_windows.go": POLLER,
  "sys/use.go": "package sys\nfunc use(p poller) { p.Wait() }\n",
  "sys/slow_test.go": "//go:build integration\n\npackage sys\nfunc TestUse() { use(poller{}) }\n",
  "sys/unix_test.go": "//go:build !windows\n\npackage sys\nfunc TestUnix() { use(poller{}) }\n",
  "other/open.go": "package other\nfunc Open() {}\n",
  "main.go": 'package main\nimport "shop/sys"\nfunc main() { sys.Open() }\n',
};

it.each(["sys/open_linux.go", "sys/open_windows.go"])("%s has the callers that all platforms share", (file) => {
  const box = new Sandbox(GO);
  expect(places(ask(box, "callers", `${file}:Open`).callers)).toEqual(["main.go:3", `${file}:5`]);
  expect(places(ask(box, "callers", `${file}:Wait`).callers)).toEqual(["sys/use.go:2"]);
  expect(places(ask(box, "calls", "main").calls)).toEqual(["sys/open_linux.go:4", "sys/open_windows.go:4"]);
  expect(ask(box, "callers", "other/open.go:Open")).toMatchObject({ callers: [], unconfirmed: [] });
});

it("says which Go tests need a build tag", () => {
  const { tests, warnings } = ask(new Sandbox(GO), "affected", "sys/use.go");
  expect(tests).toHaveLength(2);
  expect(warnings).toEqual([expect.stringMatching(/: sys\/slow_test.go \(integration\)\.$/)]);
});

it.each([
  [
    "py",
    "def parse(): pass\n",
    { "run.py": "try:\n    from fast import parse\nexcept ImportError:\n    from slow import parse\nparse()\n" },
  ],
  [
    "rs",
    "pub fn parse() {}\n",
    {
      "main.rs":
        "mod fast;\nmod slow;\n#[cfg(unix)] use fast::parse;\n#[cfg(windows)] use slow::parse;\nfn main() { parse() }\n",
    },
  ],
])("does not drop a call of a name that is imported from one file or another (%s)", (ending, code, user) => {
  const box = new Sandbox({ [`fast.${ending}`]: code, [`slow.${ending}`]: code, ...user });
  for (const name of ["fast", "slow"]) {
    const { callers, unconfirmed } = ask(box, "callers", `${name}.${ending}:parse`);
    expect([...callers, ...unconfirmed]).toMatchObject([{ line: 5 }]);
  }
});

const RUST = {
  "core/Cargo.toml": '[package]\nname = "shop-core"\n\n[lib]\npath = "shop.rs"\n',
  "core/shop.rs": "pub mod net;\npub fn log() {}\n",
  "core/net.rs":
    '#[cfg_attr(unix, path = "os/unix.rs")]\n#[cfg_attr(windows, path = "os/win.rs")]\npub mod sys;\nfn limit() {}\n',
  "core/os/unix.rs": "mod inner { mod poll; }\npub fn open() { super::limit(); crate::log() }\n",
  "core/os/inner/poll.rs": "",
  "core/os/win.rs": "pub fn open() {}\n",
  "app/Cargo.toml": '[package]\nname = "app"\n',
  "app/src/main.rs": "fn main() { shop_core::net::sys::open() }\n",
};

it("follows Rust's #[path] and a manifest's library path, also when one changes", () => {
  const box = new Sandbox(RUST);
  const callers = (symbol) => places(ask(box, "callers", symbol).callers);
  expect([callers("unix.rs:open"), callers("win.rs:open")]).toEqual(Array(2).fill(["app/src/main.rs:1"]));
  expect([callers("limit"), callers("log")]).toEqual(Array(2).fill(["core/os/unix.rs:2"]));
  expect(ask(box, "relates", "poll.rs").dependents).toEqual(["core/os/unix.rs"]);

  box.write({ "core/net.rs": '#[path = "os/win.rs"]\npub mod sys;\nmod lost;\n' });
  expect(ask(box, "relates", "main.rs").imports).toEqual(["core/os/win.rs"]);
  expect(ask(box, "status").unresolved).toContainEqual({ path: "core/net.rs", line: 3, specifier: "self::lost" });
});
