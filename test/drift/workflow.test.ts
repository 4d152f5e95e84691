import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { transact } from "../../src/context/writer/transact.js";
import { draftWorkflow, draftWorkflowRemoval, WORKFLOW } from "../../src/verify/workflow.js";
import { CLI, ENV, Sandbox } from "../support/sandbox.js";
import { edit, reviewed, SESSION } from "./project.js";

async function install(box: Sandbox) {
  return (await transact(box.root, {}, (draft) => ({ state: draftWorkflow(draft) }))).state;
}

/** Runs a step's script as the runner does. `npm` is a stand-in that only prints its arguments. */
function step(box: Sandbox, name: string, env: Record<string, string> = {}) {
  const { run } = parse(box.read(WORKFLOW)).jobs.memory.steps.find((one: { name?: string }) => one.name === name);
  const runner = new Sandbox({ npm: '#!/bin/sh\necho "npm $*"\n', out: "" });
  fs.chmodSync(runner.path("npm"), 0o755);
  const files = { GITHUB_ENV: runner.path("out"), GITHUB_STEP_SUMMARY: runner.path("out"), RUNNER_TEMP: "/runner" };
  const all = {
    ...ENV,
    PATH: `${runner.root}:${process.env.PATH}`,
    CMAP: CLI,
    ROUTING_TASKS: "tasks.jsonl",
    ...files,
    ...env,
  };
  const { status, stdout } = spawnSync("bash", ["-eo", "pipefail", "-c", run], {
    cwd: box.root,
    env: all,
    encoding: "utf8",
  });
  return { status, stdout, written: runner.read("out") };
}

describe("the GitHub workflow", () => {
  it("passes actionlint", async ({ skip }) => {
    const box = new Sandbox();
    await install(box);
    const { error, status, stdout } = spawnSync("actionlint", [WORKFLOW], { cwd: box.root, encoding: "utf8" });
    if (error && !process.env.CI) {
      console.warn("SKIPPED: actionlint is not on PATH, so the workflow was not linted.");
      skip();
    }
    expect({ error, status, stdout }).toEqual({ error: undefined, status: 0, stdout: "" });
  });

  it("is written once, and is the user's once edited", async () => {
    const box = new Sandbox();
    const remove = () => transact(box.root, {}, (draft) => void draftWorkflowRemoval(draft));
    expect([await install(box), await install(box), (await remove()).changed]).toEqual([
      "written",
      "unchanged",
      [WORKFLOW],
    ]);
    box.write({ [WORKFLOW]: "name: mine\n" });
    expect([await install(box), (await remove()).changed]).toEqual(["kept", []]);
  });

  it("replaces the one that 0.3 wrote", async () => {
    const box = new Sandbox({ [WORKFLOW]: fs.readFileSync(new URL("../fixtures/workflow-0.3.yml", import.meta.url)) });
    expect(await install(box)).toBe("written");
  });

  it("puts a pull request's facts in the summary", async () => {
    const box = await reviewed();
    await install(box);
    box.commit().git("branch", "base");
    box.write({ [SESSION]: `${box.read(SESSION)}// A note.\n` }).commit();
    const { status, written } = step(box, "List the facts that bear on this pull request", { BASE: "base" });
    expect([status, written]).toEqual([0, expect.stringMatching(/## `src\/auth\/session.ts`\n\n- \w+: /)]);
  });

  it("takes cmap from the project's dependency or a git URL, and never by name", async () => {
    const box = new Sandbox({ "package.json": "{}", "package-lock.json": "{}" });
    await install(box);
    for (const CMAP_GIT_URL of ["", "cmap"]) {
      expect(step(box, "Find cmap", { CMAP_GIT_URL })).toMatchObject({
        status: 1,
        stdout: expect.stringMatching(/^::error .*CMAP_GIT_URL/),
      });
    }
    expect(step(box, "Find cmap", { CMAP_GIT_URL: "file:///cmap#v1" }).stdout).toBe(
      "npm install --prefix /runner/cmap git+file:///cmap#v1\n",
    );
    box.write({ "package.json": '{"devDependencies":{"cmap-memory":"file:cmap.tgz"}}' });
    expect(step(box, "Find cmap")).toEqual({
      status: 0,
      stdout: "npm ci\n",
      written: `CMAP=${box.root}/node_modules/cmap-memory/dist/cli.js\n`,
    });
  });

  it("fails for a broken fact and for bad routing, and writes the summary", async () => {
    const box = await reviewed({ "tasks.jsonl": '{"task":"login","expected_modules":["db"]}\n' });
    await install(edit(box, SESSION, "refresh", "renew"));
    expect(step(box, "Verify the memory", { BASE: "main" })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("::error"),
    });
    expect(step(box, "Put the report in the job summary")).toMatchObject({
      status: 0,
      written: expect.stringContaining("| error (broken) |"),
    });
    expect(step(box, "Gate routing").status).toBe(1);
  });
});
