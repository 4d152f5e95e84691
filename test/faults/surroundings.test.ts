import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { CHECKOUT, CLI, ENV, Sandbox } from "../support/sandbox.js";
import { moduleDoc, shop } from "../support/shop.js";
import { Tour } from "../support/tour.js";

const READERS = [
  "route login",
  "brief login",
  "search session",
  "why src/auth/session.ts",
  "verify --drift",
  "code callers Session.refresh",
  "code locate session",
  "inbox list",
].map((line) => line.split(" "));

let tour: Tour;
beforeAll(() => void (tour = new Tour()));

it("a damaged or truncated cache file changes no answer", () => {
  const box = tour.fresh();
  box.cmap("freshness", "mark-reviewed", "--module", "auth", "--reviewer", "test");
  const answers = () => READERS.map((args) => box.cmap(...args));
  const expected = answers();
  const names = fs.readdirSync(box.path(".context/cache")).filter((name) => name !== ".gitignore");
  expect(names.length).toBeGreaterThan(5);
  const flip = (bytes: Buffer) => bytes.map((byte, at) => (at === bytes.length - 9 ? byte ^ 1 : byte));
  for (const name of names) {
    for (const damage of [flip, (bytes: Buffer) => bytes.subarray(0, bytes.length >> 1)]) {
      const file = box.path(`.context/cache/${name}`);
      fs.writeFileSync(file, damage(fs.readFileSync(file)));
      expect(answers(), name).toEqual(expected);
    }
  }
}, 900_000);

it("a read-only folder still answers, and refuses writes by name", () => {
  const box = tour.fresh();
  box.remove(".context/cache");
  const before = box.snapshot(/^\.git\//);
  // Root ignores permissions, so it runs a copy of cmap as nobody.
  const user = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};
  const copy = new Sandbox();
  for (const name of ["dist", "templates", "package.json"])
    fs.cpSync(path.join(CHECKOUT, name), copy.path(name), { recursive: true });
  fs.copyFileSync(process.execPath, copy.path("node"));
  execFileSync("chmod", ["-R", "a+rX", copy.root]);
  execFileSync("chmod", ["-R", "a+rX,a-w", box.root]);
  const run = (args: string[]) =>
    spawnSync(copy.path("node"), [copy.path("dist/cli.js"), ...args, "--json"], {
      cwd: box.root,
      env: ENV,
      encoding: "utf8",
      ...user,
    });
  try {
    for (const args of READERS.slice(0, 4))
      expect(run(args), args[0]).toMatchObject({ status: 0, stdout: expect.stringContaining("auth") });
    const read = {
      session_id: "s",
      hook_event_name: "PreToolUse",
      tool_name: "Read",
      tool_input: { file_path: "src/auth/session.ts" },
    };
    const temporary = new Sandbox();
    fs.chmodSync(temporary.root, 0o777);
    const hook = (TMPDIR: string) =>
      spawnSync(
        copy.path("node"),
        [copy.path("dist/cli.js"), "hooks", "ingest", "--host", "claude", "--mode", "assist"],
        {
          cwd: box.root,
          env: { ...ENV, TMPDIR },
          encoding: "utf8",
          input: JSON.stringify(read),
          ...user,
        },
      );
    const told = { status: 0, stdout: expect.stringContaining("Sessions expire"), stderr: "" };
    // With a temporary folder, it is told once; with none, each time.
    expect([temporary.root, temporary.root, box.root, box.root].map(hook)).toMatchObject([
      told,
      { stdout: "" },
      told,
      told,
    ]);
    for (const args of [
      ["log", "add", "x"],
      ["add-module", "x"],
      ["inbox", "accept", "--all", "--reviewer", "x"],
    ]) {
      const { status, stdout } = run(args);
      expect([status, JSON.parse(stdout).error]).toMatchObject([
        3,
        { code: "io-error", fix: expect.stringContaining("permissions") },
      ]);
    }
  } finally {
    execFileSync("chmod", ["-R", "u+w", box.root]);
  }
  expect(box.snapshot(/^\.git\//)).toEqual(before);
});

it("twenty mixed writers and readers at once all succeed, and every write is there", async () => {
  const box = tour.fresh();
  const writers = [0, 1, 2].flatMap((n) => [
    ["log", "add", `entry-${n}`],
    ["add-module", `extra-${n}`],
    ["remember", `Trap-${n} is real`, "--kind", "trap", "--module", "db"],
    n === 0
      ? ["inbox", "accept", "--all", "--module", "cart", "--reviewer", "test"]
      : ["checkpoint", "write", "--name", `work-${n}`, "--task", "t", "--next", "n"],
  ]);
  const results = await Promise.all([...writers, ...READERS].map((args) => box.start(args)));
  expect(results).toMatchObject(Array(20).fill({ status: 0 }));
  expect(box.read(".context/logs/current.md").match(/entry-\d/g)).toHaveLength(3);
  expect(box.read(".context/MAP.md").match(/^\| extra-\d/gm)).toHaveLength(3);
  expect(box.json("inbox", "list", "--module", "db").candidates).toHaveLength(3);
  expect(box.read(".context/modules/cart.md")).toContain("Coupons stack");
  expect(fs.readdirSync(box.path(".context/checkpoints"))).toHaveLength(2);
  expect(box.json("graph", "build", "--check").upToDate).toBe(true);
});

describe("output", () => {
  it("whose reader has gone ends quietly", async () => {
    const box = shop({ ".context/STATUS.md": "A long line of status.\n".repeat(50_000) });
    const child = spawn(process.execPath, [CLI, "status"], { cwd: box.root });
    let stderr = "";
    child.stderr.on("data", (chunk) => (stderr += chunk));
    child.stdout.once("data", () => child.stdout.destroy());
    expect([(await once(child, "close"))[0], stderr]).toEqual([0, ""]);
  });

  it("cannot drive the terminal", () => {
    const box = shop({
      ".context/modules/db.md": moduleDoc("db", "aliases: [database]", "## Traps\n\n- Hidden\u001b[2K text\n"),
    });
    expect(box.cmap("brief", "database")).toContain("Hidden\uFFFD[2K text");
  });
});
