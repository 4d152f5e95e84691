import { execFile, execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { CHECKOUT, ENV, Sandbox } from "../support/sandbox.js";

/** A copy of the package that has never run. */
function freshInstall() {
  const box = new Sandbox();
  const filter = (source: string) => !/[\\/]dist[\\/](cache|lib)$/.test(source);
  for (const name of ["dist", "templates", "package.json"])
    fs.cpSync(path.join(CHECKOUT, name), box.path(name), { recursive: true, filter });
  const cli = box.path("dist/cli.js");
  const help = (env = {}) =>
    execFileSync(process.execPath, [cli, "--help"], { env: { ...ENV, ...env }, encoding: "utf8" });
  const stored = () => box.path(`dist/cache/${fs.readdirSync(box.path("dist/cache"))[0]}/main.js`);
  return { box, cli, help, stored };
}

describe("the launcher's bytecode", () => {
  it("is stored by runs that overlap, and then accepted as it is", async () => {
    const { cli, help, stored } = freshInstall();
    const start = () => promisify(execFile)(process.execPath, [cli, "--help"], { env: ENV });
    const results = await Promise.all(Array.from({ length: 4 }, start));
    const { ino } = fs.statSync(stored());
    expect(results).toEqual(Array(4).fill({ stdout: help(), stderr: "" }));
    expect(fs.statSync(stored()).ino).toBe(ino);
    expect(fs.readdirSync(path.dirname(stored())).filter((name) => !name.endsWith(".js"))).toEqual([]);
  });

  it("is made again when it was cut short, but not for a run with other flags", () => {
    const { help, stored } = freshInstall();
    const text = help();
    const { size } = fs.statSync(stored());
    expect(help({ NODE_OPTIONS: "--max-old-space-size=900" })).toBe(text);
    expect(fs.statSync(stored()).size).toBe(size);
    fs.truncateSync(stored(), size >> 1);
    expect([help(), help()]).toEqual([text, text]);
    expect(fs.statSync(stored()).size / size).toBeCloseTo(1);
  });

  it("is done without when it is turned off, or cannot be stored", () => {
    const { box, help } = freshInstall();
    const text = help({ NODE_DISABLE_COMPILE_CACHE: "1" });
    expect([text, box.exists("dist/cache")]).toEqual([expect.stringContaining("brief"), false]);
    box.write({ "dist/cache": "a file in the folder's place" });
    expect(help()).toBe(text);
  });
});
