import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { CHECKOUT, ENV, Sandbox } from "../support/sandbox.js";

function run(cwd: string, program: string, ...args: string[]) {
  return execFileSync(program, args, { cwd, env: ENV, encoding: "utf8", stdio: "pipe" });
}

it("runs from its npm tarball, as a command and as a typed library", () => {
  // Packed from a copy, since `prepare` would rebuild dist/ under the other tests.
  const source = new Sandbox();
  for (const name of run(CHECKOUT, "git", "ls-files", "-co", "--exclude-standard").trim().split("\n")) {
    if (fs.existsSync(path.join(CHECKOUT, name))) fs.cpSync(path.join(CHECKOUT, name), source.path(name));
  }
  fs.symlinkSync(path.join(CHECKOUT, "node_modules"), source.path("node_modules"));
  const tarball = run(source.root, "npm", "pack", "--silent").trim().split("\n").at(-1);

  const user = new Sandbox({
    "package.json": '{"name": "user", "type": "module"}',
    "src/cart.ts": "export function total() {}\n",
    "use.ts": `import { openProject, route, type Route } from "cmap-memory";
      const found: Route = await route(openProject(), "basket");
      // @ts-expect-error A task is text.
      export const wrong = () => route(openProject(), 1);
      console.log(found.modules[0]?.id);`,
  });
  fs.mkdirSync(user.path("node_modules/cmap-memory"), { recursive: true });
  run(user.root, "tar", "xzf", source.path(tarball), "-C", "node_modules/cmap-memory", "--strip-components=1");
  // Only what the package declares is there, so a library that the bundle missed fails here.
  const { dependencies, bin } = JSON.parse(user.read("node_modules/cmap-memory/package.json"));
  for (const name of [...Object.keys(dependencies), "@types"]) {
    fs.symlinkSync(path.join(CHECKOUT, "node_modules", name), user.path(`node_modules/${name}`));
  }

  const cmap = (...args: string[]) => run(user.root, user.path(`node_modules/cmap-memory/${bin.cmap}`), ...args);
  cmap("init", "--auto");
  cmap("add-module", "cart", "--path", "src", "--alias", "basket");
  expect(user.read(".context/.gitignore")).toContain("cache");
  expect(cmap("brief", "basket")).toContain("## cart");
  expect(cmap("code", "find", "total")).toContain("src/cart.ts:1");

  const tsc = [
    path.join(CHECKOUT, "node_modules/typescript/bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--types",
    "node",
    "use.ts",
  ];
  expect(spawnSync(process.execPath, tsc, { cwd: user.root, encoding: "utf8" }).stdout).toBe("");
  expect(run(user.root, process.execPath, "use.js")).toBe("cart\n");
});
