// Each route of docs/install.md, from a local tarball or repository. No test asks a registry for cmap.
import fs from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { parse } from "yaml";
import { execute, Job, workflowJob } from "../support/actions.js";
import { CHECKOUT, ENV, Sandbox, type Files } from "../support/sandbox.js";
import { moduleDoc } from "../support/shop.js";
import { hasManagers, packTarball, shell, sourceCopy, sourceRepository, toolsWith } from "./managers.js";

const MANUAL = fs.readFileSync(path.join(CHECKOUT, "docs/install.md"), "utf8");
const USER = { "package.json": '{"name": "user", "version": "1.0.0", "type": "module", "license": "MIT"}' };
const CODE = { "src/cart.ts": "export function total() {}\n" };
const FIRST_STEPS =
  "cmap init --auto; cmap add-module cart --path src --alias basket; cmap brief basket; cmap code find total";
const WORKS = /## cart[^]*src\/cart\.ts:1/;

/** A repository whose project, in web/, has a reviewed fact that names `total`. */
function repository(files: Files = {}) {
  const box = new Sandbox({ "web/src/cart.ts": CODE["src/cart.ts"], ...files });
  box.cmap("-C", "web", "init", "--auto");
  box.write({ "web/.context/modules/cart.md": moduleDoc("cart", "paths: [src]", "## Traps\n\n- `total()` rounds.\n") });
  box.commit().cmap("-C", "web", "freshness", "mark-reviewed", "--all");
  box.cmap("-C", "web", "install", "--host", "codex", "--ci", "github");
  return box.commit();
}

const breakFact = (box: Sandbox) => box.write({ "web/src/cart.ts": "export const other = 1;\n" });
const BROKEN = { status: 1, stdout: expect.stringContaining("::error file=web/.context/modules/cart.md") };

describe.runIf(hasManagers()).concurrent("cmap installs", { timeout: 600_000 }, () => {
  let source: ReturnType<typeof sourceRepository>;
  let tarball: Awaited<ReturnType<typeof packTarball>>;
  const vendored = () => ({ [`vendor/${tarball.name}`]: tarball.bytes });

  beforeAll(async () => {
    source = sourceRepository();
    tarball = await packTarball();
  });

  async function follow(npm: 11 | 12, command: string, files: Files) {
    expect(MANUAL).toContain(command);
    const box = new Sandbox({ ...CODE, ...files });
    const env = toolsWith(npm);
    await shell(box, command.replace("TARBALL", `./vendor/${tarball.name}`).replace("GIT_URL", source.url), env);
    expect(await shell(box, `PATH=$PWD/node_modules/.bin:$PATH; ${FIRST_STEPS}`, env)).toMatch(WORKS);
    return box;
  }

  it("from a git URL, under npm 12", async () => {
    await follow(12, "npm install --save-dev --allow-git=root GIT_URL", USER);
  });

  it("in the workflow, from a git URL, for a team with no package.json", async () => {
    const box = breakFact(repository());
    const context = { "vars.CMAP_GIT_URL": `${source.url}#${source.commit}` };
    const { job, steps } = workflowJob(box, ".github/workflows/cmap-web.yml", context, toolsWith(11));
    expect(await job.runAll(steps)).toMatchObject(BROKEN);
  });

  it("as a pre-commit hook, which stops the commit that breaks a fact", async () => {
    const hooks = [{ id: "cmap-verify", args: ["-C", "web"], language_version: "system" }];
    const config = { repos: [{ repo: source.root, rev: source.commit, hooks }] };
    const box = repository({ ".pre-commit-config.yaml": JSON.stringify(config) });
    const env = toolsWith(11);
    await shell(box, "pre-commit install; git commit --allow-empty -m Harmless; git rm -q web/src/cart.ts", env);
    const refused = await execute("git", ["commit", "-m", "Remove"], { cwd: box.root, env: { ...ENV, ...env } });
    expect(refused).toMatchObject({ status: 1, stderr: expect.stringMatching(/cmap verify\.+Failed[^]*total/) });
  });

  it("as an action, which fails a pull request only for what it broke", async () => {
    const action = sourceCopy();
    const { steps } = parse(action.read("action.yml")).runs;
    const box = repository();
    const env = { ...toolsWith(11), GITHUB_ACTION_PATH: action.root };
    const jobFor = (base: string) => new Job(box.root, { "inputs.working-directory": "web", "inputs.base": base }, env);
    expect(await jobFor("").runAll(steps)).toMatchObject({ status: 0 });
    breakFact(box).commit();
    const job = jobFor("HEAD~");
    expect(await job.runAll(steps)).toMatchObject(BROKEN);
    expect(job.summary).toMatch(/error \(broken\)[^]*src\/cart\.ts/);
    expect(await jobFor("HEAD").runAll(steps)).toMatchObject({ status: 0 });
  });

  it.each([
    [12, "npm install --save-dev TARBALL"],
    [11, "pnpm add --save-dev TARBALL"],
    [11, "yarn add --dev TARBALL"],
    [11, "bun add --dev TARBALL"],
  ] as const)("beside npm %i by %s", async (npm, command) => {
    await follow(npm, command, { ...USER, ...vendored() });
  });

  it.each([11, 12] as const)("on the PATH under npm %i, for a team with no package.json", async (npm) => {
    expect((await follow(npm, "npm install --global TARBALL", vendored())).exists("package.json")).toBe(false);
  });

  it("under npm 11, as a command and as a typed library", async () => {
    const use = `import { openProject, route, type Route } from "cmap-memory";
      const found: Route = await route(openProject(), "basket");
      // @ts-expect-error A task is text.
      export const wrong = () => route(openProject(), 1);
      console.log(found.modules[0]?.id);`;
    const box = await follow(11, "npm install --save-dev TARBALL", { ...USER, ...vendored(), "use.ts": use });
    fs.symlinkSync(path.join(CHECKOUT, "node_modules/@types"), box.path("node_modules/@types"));
    const compile = 'node "$TSC" --strict --module nodenext --types node use.ts';
    const TSC = path.join(CHECKOUT, "node_modules/typescript/bin/tsc");
    expect(await shell(box, `${compile}; node use.js`, { TSC })).toBe("cart\n");
  });

  it("in the workflow, from the tarball of a project whose own install would fail", async () => {
    const devDependencies = { "cmap-memory": `file:../vendor/${tarball.name}`, gone: "file:gone.tgz" };
    const box = repository({ ...vendored(), "web/package.json": JSON.stringify({ devDependencies }) });
    const { job, steps } = workflowJob(box, ".github/workflows/cmap-web.yml", {}, toolsWith(12));
    expect(await job.runAll(steps)).toMatchObject({ status: 0 });
    expect([job.summary, box.git("status", "--porcelain")]).toEqual([expect.stringContaining("cmap"), ""]);
  });
});
