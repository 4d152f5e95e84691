import { expect, it } from "vitest";
import { moduleDoc, shop } from "../support/shop.js";

const MB = 2 ** 20;
const DOC = ".context/modules/db.md";
const patch = (fields: string) =>
  `{"schema":"cmap.map_patch.v2","summary":"s","operations":[{"op":"stats.update","fields":{"a":${fields}}}]}`;
const bomb = [..."abcdefghij"]
  .map((key, at, keys) => `${key}: &${key} [${Array(9).fill(at ? `*${keys[at - 1]}` : "x")}]`)
  .join("\n");
const HOOK = ["hooks", "ingest", "--host", "claude", "--event", "UserPromptSubmit"];

it.each<[string, string[], Record<string, string>, string, RegExp]>([
  ["a doc of 2 MB", ["verify"], { [DOC]: "x".repeat(2 * MB + 1) }, "", /db\.md:1.*2 MB/],
  [
    "a doc of too many items",
    ["verify"],
    { [DOC]: moduleDoc("db", "", "- x\n".repeat(400_000)) },
    "",
    /db\.md:\d+.*100,000/,
  ],
  ["nested quotes", ["graph", "build"], { [DOC]: moduleDoc("db", "", ">".repeat(MB)) }, "", /db\.md:\d+.*limit/],
  ["YAML aliases in a doc", ["verify"], { [DOC]: moduleDoc("db", bomb) }, "", /db\.md:\d+.*aliases/],
  [
    "YAML aliases in the policy",
    ["policy", "validate"],
    { ".context/policy.yml": bomb },
    "",
    /policy\.yml:\d+.*aliases/,
  ],
  ["a task of 100 KB", ["brief", "-"], {}, "x ".repeat(60_000), /100 KB/],
  ["a patch of 2 MB", ["update", "--agent"], {}, patch(`"${"x".repeat(2 * MB)}"`), /2 MB/],
  ["a nested patch", ["update", "--agent"], {}, patch(`${"[".repeat(500_000)}${"]".repeat(500_000)}`), /100 levels/],
  ["a hook payload of 10 MB", HOOK, {}, JSON.stringify({ prompt: "x".repeat(11 * MB) }), /10 MB/],
])("%s is refused by name, under a 512 MB heap", (_, args, files, input, named) => {
  const { status, stdout, stderr } = shop()
    .write(files)
    .run(args, { input, nodeArgs: ["--max-old-space-size=512"] });
  expect([1, 2]).toContain(status);
  expect(stdout + stderr).toMatch(named);
});
