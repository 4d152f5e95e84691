import fs from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { runWithInput } from "../../src/platform/run-with-input.js";
import { Sandbox } from "../support/sandbox.js";

const ECHO = `const fs = require("fs");
console.log(JSON.stringify({ socket: fs.fstatSync(0).isSocket(), text: fs.readFileSync(0, "utf8"), args: process.argv.slice(1) }));
process.exitCode = 3;`;

afterEach(() => void vi.unstubAllEnvs());

describe.each([
  ["takes a file", "."],
  ["takes none", "missing"],
])("where the temporary folder %s", (_, folder) => {
  test.each([
    ["nothing", ""],
    ["what a shell would read as its own", "-n %s \\n $HOME `id` 'a' \"b\" *\r\n\n"],
    ["paths with NULs between them", "a.md\0" + "1.md\0\\c\\0\0"],
    ["more than one argument holds", "é😀\n".repeat(50_000)],
  ])("a child gets %s, and not through a socket", (_, text) => {
    const box = new Sandbox();
    vi.stubEnv("TMPDIR", box.path(folder));
    const { status, stdout } = runWithInput(process.execPath, ["-e", ECHO, "a $b"], text, { cwd: box.root });
    expect([status, JSON.parse(String(stdout))]).toEqual([3, { socket: false, text, args: ["a $b"] }]);
    expect(fs.readdirSync(box.root)).toEqual([]);
  });
});
