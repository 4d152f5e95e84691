import { spawn, spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { listCandidates } from "../../src/index.js";
import { readContext } from "../../src/context/read.js";
import { transact } from "../../src/context/writer/transact.js";
import { fileCandidates } from "../../src/inbox/file.js";
import { shellQuote } from "../../src/platform/text.js";
import { CLI, ENV, type Sandbox } from "../support/sandbox.js";
import { file, shop } from "./shop.js";

const hasScript = spawnSync("script", ["--version"]).stdout?.includes("util-linux");
if (!hasScript) console.warn("SKIPPED: the tests of `inbox review` need util-linux `script` for a pseudo-terminal.");

/** Runs cmap on a real pseudo-terminal, and types `keys` once it has asked its first question. */
function onTerminal(box: Sandbox, args: string[], keys: string) {
  const command = [process.execPath, CLI, ...args].map(shellQuote).join(" ");
  const child = spawn("script", ["-qec", command, "/dev/null"], { cwd: box.root, env: ENV });
  let screen = "";
  child.stdout.on("data", (chunk) => {
    const hadAsked = screen.includes("[q]uit");
    screen += chunk;
    if (!hadAsked && screen.includes("[q]uit")) child.stdin.write(keys);
  });
  return new Promise<{ status: number | null; screen: string }>((resolve) =>
    child.on("close", (status) => resolve({ status, screen })),
  );
}

const waiting = (box: Sandbox) => listCandidates(box.project).candidates.map(({ summary }) => summary);

describe.skipIf(!hasScript)("inbox review", () => {
  it("accepts, edits, rejects and skips, as git's user", async () => {
    const box = shop().commit();
    box.git("config", "user.name", "Ana Lee");
    await file(
      box,
      { kind: "alias", module: "auth", aliases: ["sso"] },
      { kind: "trap", module: "auth", text: "Slow on Monday" },
      { kind: "note", module: "auth", text: "Hash passwords" },
      { kind: "constraint", module: "cart", text: "Later" },
      { kind: "module", module: "search", paths: ["src/search"] },
      { kind: "alias", module: "search", aliases: ["find"] },
    );
    const keys = ["x", "a", "e\x7f\x7f\x7f\x7f\x7f\x7fFriday\r", "a", "ec\r\r", "a", "s", "rToo small\r"];
    const { status, screen } = await onTerminal(box, ["inbox", "review"], keys.join(""));
    expect([status, screen]).toEqual([0, expect.stringContaining("+aliases: [login, sso]")]);
    expect((await readContext(box.root)).modules).toMatchObject([
      { aliases: ["login", "sso"], traps: [{ text: "Slow on Friday" }], constraints: [{ text: "Hash passwords" }] },
      { id: "cart" },
    ]);
    expect(waiting(box)).toEqual(["Later"]);
    const records = Object.values(box.snapshot()).join("");
    expect(records).toContain("By: Ana Lee");
    expect(records).toContain('"reason": "Too small"');
    expect(await file(box, { kind: "trap", module: "auth", text: "Slow on Monday" })).toEqual([]);
  });

  it("takes a drafted map and its words with a key each, and then the drafted facts, best first", async () => {
    const box = shop({ "src/mail/send.ts": "", "src/search/find.ts": "" });
    const drafted = (change: object, more = {}) => ({ change, source: "propose", ...more });
    const fact = (text: string, confidence: number) =>
      drafted(
        { kind: "trap", text, appliesTo: ["src/search/find.ts"] },
        { confidence, needsReading: true, quotes: [{ source: "1a2b3c4d", text }] },
      );
    const proposals = ["mail", "search"].flatMap((module) => [
      drafted({ kind: "module", module, paths: [`src/${module}`] }),
      drafted({ kind: "alias", module, aliases: [`${module} box`] }),
      drafted({ kind: "keyword", module, keywords: [{ word: "quick", weight: 2 }] }),
    ]);
    await transact(box.root, {}, (draft) =>
      fileCandidates(draft, [...proposals, fact("Lesser", 0.2), fact("Best", 0.9)]),
    );
    const { screen } = await onTerminal(box, ["inbox", "review", "--reviewer", "t"], "rmail\raaar");
    expect(screen).toMatch(
      /The map[^]*1 mail +src\/mail[^]*Routing words\S*\s+1 search +called search box[^]*Best\s+Quoted from 1a2b3c4d[^]*Lesser/,
    );
    const search = (await readContext(box.root)).modules.filter(({ id }) => !["auth", "cart"].includes(id));
    expect(search).toMatchObject([
      { id: "search", aliases: ["search box"], keywords: [{ word: "quick" }], traps: [{ text: "Best" }] },
    ]);
    expect(waiting(box)).toEqual([]);
  });

  it("accepts the rest of a kind but asks about a foreign command, and keeps the verdicts on Ctrl-C", async () => {
    const box = shop();
    await file(
      box,
      { kind: "verify", module: "auth", command: "npm test" },
      { kind: "verify", module: "cart", command: "make check" },
      { kind: "verify", module: "cart", command: "npm run lint" },
    );
    const { screen } = await onTerminal(box, ["inbox", "review", "--reviewer", "tester"], "A\x03");
    expect(screen).toMatch(/make check[^]*Accepted 2 candidates/);
    expect(waiting(box)).toEqual(["make check"]);
  });
});

it("names the commands to use where there is no terminal", () => {
  expect(shop().json("inbox", "review").error).toMatchObject({
    code: "no-terminal",
    fix: expect.stringContaining("inbox accept"),
  });
});
