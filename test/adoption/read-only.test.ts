// Invariant 2: the evidence layer cannot write.
import { describe, expect, it } from "vitest";
import { COMMANDS } from "../../src/commands/index.js";
import { readContext } from "../../src/context/read.js";
import { draftLayout } from "../../src/evidence/drafts/modules.js";
import { draftRelations } from "../../src/evidence/drafts/relations.js";
import { readCodebase } from "../../src/evidence/drafts/codebase.js";
import { draftVerify } from "../../src/evidence/drafts/verify.js";
import { draftAliases, draftKeywords } from "../../src/evidence/keywords.js";
import { draftFixes } from "../../src/drift/fixes.js";
import { shop, testOf } from "./shop.js";

const ALL_BUT_THE_CACHE = /^\.git\/index$|^\.context\/cache\//;

// What the examples in the help ask about.
const box = shop({
  "src/auth/session.ts":
    "export class Session {\n  /** Renews an expired token. */\n  refresh() {}\n}\n" +
    "export function login() {\n  new Session().refresh();\n}\n",
  "src/auth/session.test.ts": testOf("./session.js"),
  "src/webhooks/retry.ts":
    "export const webhooks = { webhook: 'webhook', webhookUrl: '/webhooks', webhookRetries: 3 };\n",
  ".context/modules/events.md": "---\nmodule: events\npaths: [src/webhooks]\n---\n",
  "src/fees.ts": "export const fee = 1;\n",
  "src/cart/size.ts":
    "export const size = (cart) => cart.lines.length + cart.gifts.length + cart.extras.length + cart.samples.length;\n",
  "app/checkout/page.tsx": "export default function Page() {}\n",
  "app/api/users/[id]/route.ts": "export function GET() {}\n",
  ".context/modules/basket.md": "---\nmodule: basket\npaths: [src/cart]\nrelations: {depends_on: [money]}\n---\n",
  ".context/modules/money.md":
    "---\nmodule: money\npaths: [src/billing, src/fees.ts]\nrelations: {depends_on: [basket]}\n---\n",
});
box.git("mv", "src/fees.ts", "src/tariffs.ts");
box.commit("Rename fees");
box.write({ "src/auth/session.ts": `${box.read("src/auth/session.ts")}// Edited.\n` });
const before = box.snapshot(ALL_BUT_THE_CACHE);

describe("evidence leaves all but the cache untouched", () => {
  const queries = COMMANDS.filter(({ usage }) => usage.startsWith("code ")).map(({ example }) => example ?? "");

  it.each(queries)("%s", (example) => {
    const words = (example.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', ""));
    expect(box.cmap(...words.slice(1))).not.toBe("");
    expect(box.snapshot(ALL_BUT_THE_CACHE)).toEqual(before);
  });

  it("every drafter", async () => {
    const { modules } = await readContext(box.root);
    const codebase = await readCodebase(box.root);
    const unrelated = modules.map((module) => ({ ...module, relations: [] }));
    const drafts = [
      draftLayout(codebase, modules).modules,
      draftRelations(codebase, unrelated),
      draftVerify(codebase, modules, [{ id: "basket", paths: ["src/cart"], exclude: [] }]),
      draftKeywords(box.project, modules),
      draftAliases(box.project, modules),
      await draftFixes(box.project),
    ];
    expect(drafts.map(({ length }) => length > 0)).not.toContain(false);
    expect(box.snapshot(ALL_BUT_THE_CACHE)).toEqual(before);
  });
});
