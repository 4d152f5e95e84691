import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { workflowJob } from "../support/actions.js";
import { CHECKOUT, CLI, Sandbox, type Files } from "../support/sandbox.js";
import { edit, reviewed, SESSION } from "./project.js";

const WORKFLOW = ".github/workflows/cmap.yml";
const BASE = "github.event.pull_request.base.sha";
const INSTALL = ["install", "--host", "codex", "--ci", "github"];

/** Runs one step, with cmap already installed. test/setup/install.sweep.ts runs them all. */
async function step(box: Sandbox, name: string, context = {}, file = WORKFLOW) {
  const { job, steps } = workflowJob(box, file, context, { CMAP: CLI });
  const { status, stdout } = await job.run(steps.find((one) => one.name === name)!);
  return { status, stdout, summary: job.summary, source: job.exported.CMAP_SOURCE };
}

describe("the GitHub workflow", () => {
  it("passes actionlint, as this repository's own does", ({ skip }) => {
    const box = new Sandbox({ "my app: 2/README.md": "" }).commit();
    box.cmap(...INSTALL);
    box.cmap("-C", "my app: 2", ...INSTALL);
    for (const cwd of [box.root, CHECKOUT]) {
      const { error, status, stdout } = spawnSync("actionlint", { cwd, encoding: "utf8" });
      if (error && !process.env.CI) {
        console.warn("SKIPPED: actionlint is not on PATH, so the workflow was not linted.");
        skip();
      }
      expect({ error, status, stdout }).toEqual({ error: undefined, status: 0, stdout: "" });
    }
  });

  it.each([
    [".", WORKFLOW, WORKFLOW],
    ["apps/web", ".github/workflows/cmap-apps-web.yml", "../../.github/workflows/cmap-apps-web.yml"],
  ])("for %s is written once, and is the user's once edited", (folder, file, shown) => {
    const box = new Sandbox({ "apps/web/README.md": "" }).commit();
    const cmap = (...args: string[]) => box.json("-C", folder, ...args);
    expect(cmap(...INSTALL, "--dry-run").diff).toContain(`+++ b/${file}`);
    expect(box.exists(file)).toBe(false);
    expect([cmap(...INSTALL).changed, cmap(...INSTALL).changed]).toEqual([["AGENTS.md", shown], []]);
    expect(box.exists(".context")).toBe(folder === ".");
    expect([cmap("uninstall").changed, box.exists(".github")]).toEqual([["AGENTS.md", shown], false]);
    box.write({ [file]: "name: mine\n" });
    expect(cmap(...INSTALL).notes).toEqual([expect.stringContaining(`${file} has been edited`)]);
    expect([cmap("uninstall").changed, box.read(file)]).toEqual([["AGENTS.md"], "name: mine\n"]);
    expect(cmap(...INSTALL, "--force").changed).toContain(shown);
  });

  it("is a file of its own for each project", () => {
    const folders = ["a/b", "a-b", "A B", "应用"];
    const box = new Sandbox(Object.fromEntries(folders.map((folder) => [`${folder}/README.md`, ""]))).commit();
    for (const folder of folders) box.cmap("-C", folder, ...INSTALL);
    expect(fs.readdirSync(box.path(".github/workflows"))).toHaveLength(folders.length);
  });

  it("replaces the one that 0.3 wrote", () => {
    const box = new Sandbox({ [WORKFLOW]: fs.readFileSync(new URL("../fixtures/workflow-0.3.yml", import.meta.url)) });
    expect(box.json(...INSTALL).changed).toContain(WORKFLOW);
  });

  it("puts a pull request's facts in the summary", async () => {
    const box = await reviewed();
    box.cmap(...INSTALL);
    box.commit().git("branch", "base");
    box.write({ [SESSION]: `${box.read(SESSION)}// A note.\n` }).commit();
    const { status, summary } = await step(box, "List the facts that bear on this pull request", { [BASE]: "base" });
    expect([status, summary]).toEqual([0, expect.stringMatching(/## `src\/auth\/session.ts`\n\n- \w+: /)]);
  });

  it("fails for a broken fact and for bad routing, and writes the summary", async () => {
    const box = await reviewed({ "bench/tasks.jsonl": '{"task":"login","expected_modules":["db"]}\n' });
    edit(box, SESSION, "refresh", "renew").cmap(...INSTALL);
    expect(await step(box, "Verify the memory", { [BASE]: "main" })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("::error"),
    });
    expect(await step(box, "Put the report in the job summary")).toMatchObject({
      status: 0,
      summary: expect.stringContaining("| error (broken) |"),
    });
    expect((await step(box, "Gate routing")).status).toBe(1);
  });
});

describe("the workflow takes cmap", () => {
  const [SHA, OTHER] = ["a".repeat(40), "b".repeat(40)];
  const GIT = "git+https://example.com/o/r.git";
  const needs = (spec: string) =>
    JSON.stringify({ devDependencies: { "cmap-memory": spec, z: `o/z#${OTHER}` } }, null, 2);
  const npmLock = {
    packages: {
      "": JSON.parse(needs(GIT)),
      "node_modules/cmap-memory": { version: "0.3.0", resolved: `${GIT}#${SHA}` },
    },
  };

  async function find(files: Files, variable = "") {
    const box = new Sandbox({ "web/README.md": "", ...files }).commit();
    box.cmap("-C", "web", ...INSTALL);
    const found = await step(box, "Find cmap", { "vars.CMAP_GIT_URL": variable }, ".github/workflows/cmap-web.yml");
    return { ...found, source: found.source?.replace(box.root, "").replaceAll("\\", "/") };
  }

  it.each<[string, Files, string]>([
    ["the project's tarball", { "web/package.json": `\uFEFF${needs("file:../v/c.tgz")}` }, "/v/c.tgz"],
    ["a tarball's URL", { "package.json": needs("https://example.com/c.tgz") }, "https://example.com/c.tgz"],
    ["a committed tarball", { "tools/cmap-memory-0.3.0.tgz": "" }, "/tools/cmap-memory-0.3.0.tgz"],
    ["a branch with no lock", { "package.json": needs("github:o/r#main") }, "github:o/r#main"],
    [
      "npm's locked commit",
      { "web/package.json": needs(`${GIT}#main`), "package-lock.json": JSON.stringify(npmLock, null, 2) },
      `${GIT}#${SHA}`,
    ],
    [
      "Yarn's locked commit",
      {
        "package.json": needs(GIT),
        "yarn.lock": `"cmap-memory@${GIT}":\r\n  version "0.3.0"\r\n  resolved "${GIT}#${SHA}"\r\n`,
      },
      `${GIT}#${SHA}`,
    ],
    [
      "pnpm's locked commit",
      {
        "package.json": needs("o/r"),
        "pnpm-lock.yaml": `      cmap-memory:\n        specifier: o/r\n        version: https://example.com/tar.gz/${SHA}\n`,
      },
      `o/r#${SHA}`,
    ],
  ])("from %s", async (_, files, source) => {
    expect(await find(files)).toMatchObject({ status: 0, source });
  });

  it("from the repository's variable", async () => {
    expect((await find({}, "file:///cmap#v1")).source).toBe("git+file:///cmap#v1");
  });

  it.each(["^0.3.0", "npm:cmap", "latest"])("never by name, as for %s", async (spec) => {
    expect(await find({ "package.json": needs(spec) }, "cmap")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^::error .*CMAP_GIT_URL/),
      source: undefined,
    });
  });
});
