import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { parseMarkdown, walk } from "../../src/context/syntax/markdown.js";
import { CHECKOUT, CLI, ENV, Sandbox } from "../support/sandbox.js";

function nodesOf(page: string) {
  return [...walk(parseMarkdown(fs.readFileSync(path.join(CHECKOUT, page), "utf8"), page, { inline: true }))];
}

const blocks = nodesOf("README.md").filter((node) => node.type === "code");

function shell(script: string, cwd: string, env = {}) {
  const { status, stdout, stderr } = spawnSync("sh", ["-ec", script], {
    cwd,
    env: { ...ENV, ...env },
    encoding: "utf8",
  });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

it("the brief from cmap's own memory prints what the README shows", () => {
  const [command, excerpt] = blocks.slice(blocks.findIndex(({ value }) => value.startsWith("node dist/cli.js brief")));
  const output = shell(command.value, CHECKOUT);
  for (const line of excerpt.value.split("\n")) expect(output).toContain(line.replace(/ …$/, ""));
});

it("the README's commands take a new project through the daily loop", () => {
  const source = (folder: string, names: string[]) =>
    names.map((name) => [`src/${folder}/${name}.ts`, `export function ${name}() {}\n`]);
  const box = new Sandbox(
    Object.fromEntries([
      ...source("auth", ["session", "login", "password"]),
      ...source("cart", ["total", "coupon", "tax"]),
    ]),
  ).commit();
  const bin = new Sandbox();
  fs.symlinkSync(CLI, bin.path("cmap"));
  const script = blocks.filter(({ value }) => value.startsWith("cmap ")).map(({ value }) => value);
  const output = shell(script.join("\n"), box.root, { PATH: `${bin.root}:${process.env.PATH}`, USER: "test" });
  expect(output).toMatch(/Accepted[^]*## auth[^]*src\/auth\/session\.ts: auth[^]*Filed[^]*Passed/);
});

it("every link in the manual leads to a file, and to a heading in it", () => {
  const pages = [
    "README.md",
    "CONTRIBUTING.md",
    ...fs.readdirSync(path.join(CHECKOUT, "docs")).map((name) => `docs/${name}`),
  ];
  const anchorsOf = (page: string) =>
    (fs.readFileSync(path.join(CHECKOUT, page), "utf8").match(/^#+ .*/gm) ?? []).map((line) =>
      line
        .toLowerCase()
        .replace(/^#+ |[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  for (const page of pages.filter((name) => name.endsWith(".md"))) {
    for (const { url } of nodesOf(page).filter((node) => node.type === "link" || node.type === "image")) {
      if (/^https?:/.test(url)) continue;
      const [file, anchor] = url.split("#");
      const target = file ? path.join(path.dirname(page), file) : page;
      expect
        .soft(
          fs.existsSync(path.join(CHECKOUT, target)) && (!anchor || anchorsOf(target).includes(anchor)),
          `${page}: ${url}`,
        )
        .toBe(true);
    }
  }
});
