import { expect, test } from "vitest";
import { textAt } from "../../src/evidence/file-history.js";
import { readHistory } from "../../src/evidence/history.js";
import { Sandbox } from "../support/sandbox.js";
import { change, shop } from "./support.js";

const subjects = (root: string) => readHistory(root).commits.map(({ subject }) => subject);
const LONG = Array.from({ length: 30 }, (_, line) => `line ${line}\n`).join("");

test("without git or commits there is only a note", () => {
  const box = new Sandbox({ "a.ts": "" });
  expect(readHistory(box.root)).toMatchObject({ commits: [], note: expect.stringContaining("would add") });
  box.git("init", "-q");
  expect(readHistory(box.root).commits).toEqual([]);
});

test("it follows HEAD forward, through an amend and back", () => {
  const box = new Sandbox({ "a.ts": "" }).commit("One");
  expect(subjects(box.root)).toEqual(["One"]);
  change(box, "a.ts", "Two");
  expect(subjects(box.root)).toEqual(["Two", "One"]);
  box.git("commit", "-q", "--amend", "-m", "Too");
  expect(subjects(box.root)).toEqual(["Too", "One"]);
  box.git("reset", "-q", "--hard", "HEAD^");
  expect(subjects(box.root)).toEqual(["One"]);
});

test("a moved file keeps its past, even when another commit's object is missing", () => {
  const box = new Sandbox({ "old.ts": LONG, "lost.txt": `lost\n${LONG}`.toUpperCase() }).commit("Start");
  const lost = box.git("rev-parse", "HEAD:lost.txt");
  box.remove("lost.txt");
  box.write({ "found.txt": `found\n${LONG}`.toUpperCase() }).commit("Replace");
  box.remove("old.ts");
  box.write({ "新 name.ts": `${LONG}more\n` }).commit("Move");
  box.remove(`.git/objects/${lost.slice(0, 2)}/${lost.slice(2)}`);
  expect(readHistory(box.root).commits.at(-1)?.files).toEqual(["lost.txt", "新 name.ts"]);
});

test("a project in a subfolder has its own commits and paths", () => {
  const { commits } = readHistory(shop().path("src/auth"));
  expect(commits.map(({ files }) => files)).toEqual([["session.ts"], ["password.ts", "session.ts"]]);
});

test("a shallow clone says so, and gains the rest when deepened", () => {
  const clone = new Sandbox();
  clone.git("clone", "-q", "--depth", "2", `file://${shop().root}`, ".");
  expect(readHistory(clone.root)).toMatchObject({ commits: { length: 1 }, note: expect.stringContaining("shallow") });
  clone.git("fetch", "-q", "--unshallow");
  expect(readHistory(clone.root)).toMatchObject({ commits: { length: 6 }, note: undefined });
});

test("a file's earlier text is decoded as the file on disk is", () => {
  const box = new Sandbox({ "a b/wide.ts": Buffer.from("\uFEFFlet é;\r\n", "utf16le"), "empty.ts": "" }).commit();
  const paths = ["a b/wide.ts", "empty.ts", "a b", "gone 1.ts", "new\nline.ts"];
  expect(paths.map((path) => textAt(box.root, "HEAD", path))).toEqual([
    "let é;\n",
    "",
    undefined,
    undefined,
    undefined,
  ]);
});
