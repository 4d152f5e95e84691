import fs from "node:fs";
import { expect, test, vi } from "vitest";
import type { Sandbox } from "../support/sandbox.js";
import { moduleDoc } from "../support/shop.js";
import { agent, tool, wiredShop } from "./support.js";

let sessions = 0;
const ask = (box: Sandbox, prompt: string) =>
  agent(box).told("UserPromptSubmit", { prompt, session_id: `gate-${sessions++}` });
const COUPON = { "src/billing/coupon.ts": "export function redeemVoucher() {}\n" };
const dbDoc = (facts: string) => ({
  ".context/modules/db.md": moduleDoc("db", "paths: [src/db]", `## Constraints\n\n${facts}\n`),
});

test("a follow-up gets nothing, though the code and the facts use its words", () => {
  const box = wiredShop({
    "src/db/run.ts": "export function runTests() {}\nexport function commit() {}\n",
    ...dbDoc("- Run the tests before a commit."),
  });
  for (const prompt of ["ok looks good, run the tests again", "commit this", "why did you do that?", "好的，继续"])
    expect(ask(box, prompt), prompt).toBeUndefined();
  expect(ask(box, "how do I bake sourdough bread")).toBeUndefined();
  expect(ask(box, "look at src/db/run.ts again")).toContain("Run the tests before a commit.");
});

test("a task in the code's words gets its files, however much talk or Chinese is around it", () => {
  const box = wiredShop(COUPON);
  for (const prompt of [
    "Thanks, that works. Next, a coupon can be redeemed twice. Please fix it, run the tests and commit.",
    "用户反馈 coupon 可以重复使用，帮我排查一下",
    "redeemVoucher",
  ])
    expect(ask(box, prompt), prompt).toContain("src/billing/coupon.ts");
});

test("a fact's words or its whole trigger make a task", () => {
  const box = wiredShop(dbDoc("- Replicas lag by a second.\n- Sign every tag.\n  - When: publishing a release"));
  expect(ask(box, "the replicas lag")).toContain("Replicas lag");
  expect(ask(box, "ok, publish the release")).toContain("Sign every tag.");
  expect(ask(box, "ok, publish it")).toBeUndefined();
});

test("a follow-up does not replace the task that is kept for after compaction", () => {
  const { send, told } = agent(wiredShop());
  send("UserPromptSubmit", { prompt: "Fix the login redirect" });
  send("UserPromptSubmit", { prompt: "ok looks good, run the tests again" });
  send("PreCompact");
  expect(told("SessionStart", { source: "compact" })).toContain("Last task: Fix the login redirect");
});

test("a prompt on a large, unread project is answered from memory while the index is built in the background", async () => {
  const bulk = Array.from({ length: 6 }, (_, at) => [`notes/${at}.txt`, "lorem ipsum\n".repeat(40_000)]);
  const box = wiredShop({ ...COUPON, ...Object.fromEntries(bulk) });
  box.remove(".context/cache");
  const prompt = "the refund ignores a coupon";
  const cold = ask(box, prompt);
  expect(cold).toMatch(/whole cents[^]*No likely files yet/);
  expect(box.exists(".context/cache/locate-files.bin")).toBe(false);

  const input = JSON.stringify({ hook_event_name: "UserPromptSubmit", prompt });
  box.run(["hooks", "ingest", "--host", "claude", "--mode", "assist"], { input, env: { CMAP_NO_BACKGROUND: "" } });
  const isDone = () => box.exists(".context/cache/code-index") && !box.exists(".context/generated/warm/lock");
  await vi.waitUntil(isDone, { timeout: 170_000, interval: 100 });
  box.write({ "src/billing/coupon-rules.ts": "export const refundCoupon = 1;\n" });
  const warm = ask(box, prompt);
  expect(warm).toContain("src/billing/coupon.ts");
  expect(warm).toContain("src/billing/coupon-rules.ts");
  expect(warm).not.toContain("No likely files yet");
});

test("a cache that is read in pieces gives the same facts, and is not trusted once it is damaged", async () => {
  const filler = "Pools are sized by hand. ".repeat(30);
  const rules = Array.from({ length: 800 }, (_, at) => `- Rule ${at}: ${filler}\n  - Applies to: \`src/db/${at}.ts\``);
  const box = wiredShop(dbDoc(rules.join("\n")));
  const read = () =>
    agent(box).told("PreToolUse", {
      ...tool("Read", { file_path: "src/db/799.ts" }),
      session_id: `gate-${sessions++}`,
    });
  const first = read();
  expect(first).toContain("Rule 799");
  // A stamp counts only once the file has settled, which takes two seconds on a coarse clock.
  await vi.waitUntil(() => read() && /"stamp":"\d/.test(box.read(".context/cache/facts.checked")), { timeout: 60_000 });
  expect(read()).toBe(first);
  const cache = box.path(".context/cache/facts");
  fs.writeFileSync(cache, fs.readFileSync(cache, "latin1").replace("Rule 799", "Rule 000"), "latin1");
  expect(read()).toBe(first);
});
