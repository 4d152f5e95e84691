// What Windows and macOS do differently, imitated at the system call so that it also runs on Linux.
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { transact } from "../../src/context/writer/transact.js";
import { driftReport } from "../../src/drift/report.js";
import { pathFrom } from "../../src/platform/files.js";
import { withLock } from "../../src/platform/lock.js";
import { leavesRoot } from "../../src/platform/paths.js";
import { invocationOf } from "../../src/platform/programs.js";
import { projectPath } from "../../src/platform/project.js";
import { reviewed } from "../drift/project.js";
import { Sandbox } from "../support/sandbox.js";

const runOn = (platform: NodeJS.Platform) => vi.spyOn(process, "platform", "get").mockReturnValue(platform);

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

describe("a file that another program has open", () => {
  function writeWhileHeld(refusals: number) {
    const box = new Sandbox({ "a.md": "old\n", "held.md": "old\n" });
    const { renameSync } = fs;
    runOn("win32");
    vi.spyOn(fs, "renameSync").mockImplementation((from, to) => {
      if (to !== box.path("held.md") || refusals-- <= 0) return renameSync(from, to);
      throw Object.assign(new Error("EPERM"), { code: "EPERM", syscall: "rename" });
    });
    const write = transact(box.root, {}, (draft) => ["a.md", "held.md"].forEach((name) => draft.write(name, "new\n")));
    return { write, texts: () => [box.read("a.md"), box.read("held.md")] };
  }

  it("is replaced once it is closed", async () => {
    const { write, texts } = writeWhileHeld(5);
    await write;
    expect(texts()).toEqual(["new\n", "new\n"]);
  });

  it("undoes the whole change if it stays open", async () => {
    const { write, texts } = writeWhileHeld(Infinity);
    await expect(write).rejects.toMatchObject({ code: "EPERM" });
    expect(texts()).toEqual(["old\n", "old\n"]);
  });
});

it("without /proc, a lock is freed when its pid belongs to a younger process, and only then", async () => {
  const box = new Sandbox();
  const host = await withLock(box.path("lock"), () => fs.readdirSync(box.path("lock"))[0].split("+")[3]);
  const other = spawn(process.execPath, ["-e", "setTimeout(() => {}, 170000)"]);
  const owner = `x+${other.pid}++${host}`;
  box.write({ [`held/${owner}`]: "", [`left/${owner}`]: "" });
  const anHourAgo = new Date(Date.now() - 3_600_000);
  fs.utimesSync(box.path(`left/${owner}`), anHourAgo, anHourAgo);
  const taken: string[] = [];
  const [held, left] = ["held", "left"].map((name) => withLock(box.path(name), () => taken.push(name)));
  await left;
  await new Promise((resolve) => setTimeout(resolve, 200));
  expect(taken).toEqual(["left"]);
  other.kill("SIGKILL");
  await held;
});

it("another drive or a share is outside the project", () => {
  const from = (file: string) => pathFrom("C:\\work\\shop", file, path.win32);
  expect(from("c:\\Work\\shop\\src\\a.ts")).toBe("src/a.ts");
  expect(["D:\\a.ts", "\\\\server\\share\\a.ts", "C:\\work\\a.ts"].map(from).map(leavesRoot)).toEqual([
    true,
    true,
    true,
  ]);
});

it("on a disk that ignores case, a path is read as the disk spells it, and a change of case is drift", async () => {
  const box = await reviewed();
  box.git("mv", "src/auth/cookie.ts", "src/auth/Cookie.ts");
  const onDisk = (file: unknown) => String(file).replace(/src\/auth\/cookie\.ts$/i, "src/auth/Cookie.ts");
  runOn("darwin");
  for (const [owner, name] of [
    [fs, "statSync"],
    [fs, "lstatSync"],
    [fs.realpathSync, "native"],
  ]) {
    const real = owner[name];
    vi.spyOn(owner, name).mockImplementation((file, options) => real(onDisk(file), options));
  }
  expect(projectPath(box.project, "SRC/auth/COOKIE.ts")).toBe("src/auth/Cookie.ts");
  expect(JSON.stringify(await driftReport(box.project))).toContain("`src/auth/cookie.ts` is gone");
});

it("on Windows a program comes from the PATH alone, and a .cmd goes through cmd.exe", () => {
  const box = new Sandbox({ "system/cmd.exe": "", "my tools/git.exe": "", "my tools/browser.cmd": "" });
  runOn("win32");
  vi.stubEnv("PATH", `.;${box.path("system")};"${box.path("my tools")}"`);
  expect(invocationOf("git", ["status"])).toEqual({ file: box.path("my tools/git.exe"), args: ["status"] });
  expect(path.isAbsolute(invocationOf("missing", []).file)).toBe(true);
  expect(invocationOf("browser", ["x:?a=%20&b"])).toMatchObject({
    file: box.path("system/cmd.exe"),
    args: ["/d", "/s", "/v:off", "/c", '""%CMAP_WORD_0%" "%CMAP_WORD_1%""'],
    options: { env: { CMAP_WORD_0: box.path("my tools/browser.cmd"), CMAP_WORD_1: "x:?a=%20&b" } },
  });
});
