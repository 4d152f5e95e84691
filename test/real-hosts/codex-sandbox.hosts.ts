import { expect, test } from "vitest";
import { wiredShop } from "../hosts/support.js";
import { codexIn, codexShell } from "./hosts.js";
import { play, TIME_LIMIT } from "./play.js";

test.each([
  ["workspace-write", true],
  ["read-only", false],
] as const)(
  "brief and locate read the history on a cold cache in Codex's %s sandbox",
  async (sandbox, mayWrite) => {
    const box = wiredShop().commit();
    // Only the history connects these words with this file.
    box.write({ "src/db/pool.ts": "export const connect = () => 2;\n" }).commit("Stop the midnight stampede");
    box.cmap("install", "--host", "codex");
    if (box.exists(".context/cache")) box.remove(".context/cache");
    const commands = [
      'cmap brief "the refund is a cent short"',
      'cmap code locate "midnight stampede"',
      "touch written",
    ];
    const [, brief, locate] = await play(codexIn(sandbox), box, "Go", commands.map(codexShell));
    expect(brief!.result).toMatch(/exited with code 0.*Amounts are whole cents/);
    expect(locate!.result).toMatch(/exited with code 0.*src\/db\/pool\.ts/);
    expect(box.exists("written")).toBe(mayWrite);
  },
  2 * TIME_LIMIT,
);

test(
  "verify --base reads another commit's files in Codex's sandbox",
  async () => {
    const box = wiredShop().commit();
    box.write({ ".context/modules/db.md": `${box.read(".context/modules/db.md")}\nIt keeps ten.\n` }).commit();
    const [, verify] = await play(codexIn("workspace-write"), box, "Go", [
      codexShell("cmap verify --base HEAD~1 --json"),
    ]);
    const outside = box.run(["verify", "--base", "HEAD~1", "--json"]);
    expect(verify!.result).toContain(`exited with code ${outside.status}`);
    expect(JSON.parse(verify!.result!).output).toContain(outside.stdout);
  },
  2 * TIME_LIMIT,
);
