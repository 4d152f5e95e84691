import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { beforeAll, describe, expect, it } from "vitest";
import { copyOf } from "../support/fixture.js";
import { CLI, ENV, type Sandbox } from "../support/sandbox.js";
import { shop } from "../support/shop.js";

const nodeArgs = ["--require", fileURLToPath(new URL("inject.cjs", import.meta.url))];
const JOURNAL = ".context/generated/writer/staged/journal.json";
const ADD = ["add-module", "author", "--path", "src/author"];
const DOC = ".context/modules/author.md";

describe("a change that a kill cut off after its first file", () => {
  let killed: Sandbox;
  let whole: Record<string, string>;

  beforeAll(() => {
    const base = shop().commit();
    base.git("branch", "other");
    const untroubled = copyOf(base.root);
    const writes = Number(/writes=(\d+)/.exec(untroubled.run(ADD, { nodeArgs }).stderr)[1]);
    whole = untroubled.snapshot();
    for (let at = writes; !killed; at--) {
      const box = copyOf(base.root);
      box.run(ADD, { nodeArgs, env: { FAULT: "kill", FAULT_AT: String(at) } });
      expect(box.exists(DOC)).toBe(true);
      if (!box.read(".context/MAP.md").includes("author")) killed = box;
    }
    expect(killed.exists(JOURNAL)).toBe(true);
  });

  it.each([["other"], ["--detach"]])("waits through `git checkout %s`, and is completed back on its branch", (to) => {
    const box = copyOf(killed.root);
    box.git("checkout", "-q", to);
    const before = box.snapshot();
    for (const command of [["status"], ["log", "add", "Elsewhere"]]) {
      const { status, stderr } = box.run(command);
      expect(status).toBe(0);
      expect(stderr).toContain(
        `interrupted on main, and is not completed on another branch. It had already written ${DOC}.`,
      );
    }
    box.git("restore", ".context/logs");
    expect(box.snapshot()).toEqual(before);

    box.git("checkout", "-q", "main");
    expect(box.run(["status"]).stderr).not.toContain("interrupted");
    expect(box.snapshot()).toEqual(whole);
    expect(fs.readdirSync(box.path(".context/generated/writer"))).toEqual([".gitignore"]);
  });

  it("is not completed once what it wrote has been thrown away", () => {
    const box = copyOf(killed.root);
    box.git("clean", "-fdq");
    expect(box.json("status").error).toMatchObject({
      code: "interrupted-write",
      message: expect.stringContaining(DOC),
    });
    expect(box.run(["status"]).status).toBe(0);
    expect(box.git("status", "--porcelain")).toBe("");
  });

  it("is completed from the journal of cmap 0.3, which names no branch", () => {
    const box = copyOf(killed.root);
    box.write({ [JOURNAL]: JSON.stringify(JSON.parse(box.read(JOURNAL)).steps) }).cmap("status");
    expect(box.snapshot()).toEqual(whole);
  });
});

describe("a lock from another machine", () => {
  const OWNER = ".context/generated/writer/lock/x+4242++build-box";
  const lockedSince = (secondsAgo: number) => {
    const box = shop().write({ [OWNER]: "" });
    const taken = new Date(Date.now() - secondsAgo * 1000);
    fs.utimesSync(box.path(OWNER), taken, taken);
    return box;
  };

  it("is named while cmap waits, for a minute at most even if that machine's clock is ahead", async () => {
    const box = lockedSince(-3600);
    const writer = spawn(process.execPath, [CLI, "log", "add", "Waited"], { cwd: box.root, env: ENV });
    const [said] = await once(writer.stderr, "data");
    expect(String(said)).toMatch(
      /^Waiting up to \d\d s for the lock of cmap on another machine, build-box \(process 4242\)/,
    );
    fs.rmSync(/delete (.+) to go on/.exec(String(said))[1], { recursive: true });
    expect(await once(writer, "exit")).toEqual([0, null]);
    expect(box.read(".context/logs/current.md")).toContain("Waited");
  });

  it("is taken over without a word once it is a minute old", () => {
    expect(lockedSince(61).run(["log", "add", "Went on"])).toMatchObject({ status: 0, stderr: "" });
  });
});
