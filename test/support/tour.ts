// Every command's `--help` example, and a project on which they all succeed.
import { parse } from "shell-quote";
import { exampleOf, wordsOf } from "../../src/commands/command.js";
import { COMMANDS } from "../../src/commands/index.js";
import { copyOf } from "./fixture.js";
import type { Sandbox } from "./sandbox.js";
import { AUTH, moduleDoc, shop } from "./shop.js";

/** These need a terminal or a client, and have tests of their own. */
const INTERACTIVE = ["inbox review", "mcp"];

export const EXAMPLES = COMMANDS.filter((spec) => spec.load)
  .map((spec) => ({ name: wordsOf(spec).join(" "), example: exampleOf(spec) }))
  // That example shows a denial.
  .map((entry) => ({ ...entry, exitCode: entry.name === "hooks test" ? 1 : 0 }))
  .filter(({ name }) => !INTERACTIVE.includes(name));

const json = (value: unknown) => JSON.stringify(value);

const FILES = {
  "package.json": json({ name: "shop", scripts: { test: "node -e 0" } }),
  "src/auth/session.ts":
    'import { pool } from "../db/pool";\n/** Renews an expired token. */\nexport class Session {\n  refresh() {\n    return pool;\n  }\n}\n',
  "src/auth/login.ts":
    'import { Session } from "./session";\nexport function login() {\n  return new Session().refresh();\n}\n',
  "src/auth/login.test.ts": 'import { login } from "./login";\nlogin();\n',
  "src/cart/total.ts": "export const total = 1;\n",
  "app/checkout/page.tsx": "export default function Page() {\n  return null;\n}\n",
  "app/api/users/[id]/route.ts": "export function GET() {}\n",
  ".context/modules/auth.md": AUTH.replace("`refresh()`", "`Session.refresh`"),
  ".context/modules/cart.md": moduleDoc("cart", "paths: [src/cart]", "## Traps\n\n- Totals are cached.\n"),
  ".context/modules/coupons.md": moduleDoc("coupons"),
  ".context/modules/legacy-cart.md": moduleDoc(
    "legacy-cart",
    "",
    "<!-- cmap:generated:evidence:start -->\n- Checked once.\n<!-- cmap:generated:evidence:end -->\n",
  ),
  ".context/policy.yml": "version: 2\nlinks:\n  design: vendor/design-system\n",
  "vendor/design-system/.context/BRIEF.md": "# Design\n\n## Constraints\n\n- Colours come from tokens.\n",
  "vendor/org-rules/.context/BRIEF.md": "# Rules\n\n## Constraints\n\n- Secrets come from the vault.\n",
  "AGENTS.md": "# Rules\n\n- Never round a total twice.\n",
  "notes.md": "one\ntwo\nthree\nfour\nfive\nsix\n",
  ".context/ideas/old.md": Buffer.from("- café\n", "latin1"),
  "bench/tasks.jsonl": json({ task: "login", expected_modules: ["auth"] }),
  "payload.json": json({ session_id: "s", prompt: "login fails" }),
  "patch.json": json({
    schema: "cmap.map_patch.v2",
    summary: "Pause",
    operations: [
      { op: "checkpoint.write", confidence: 0.9, fields: { task: "Fix cart", next: "Add a test" } },
      { op: "module.alias.add", summary: "Seen in a task", fields: { module: "cart", alias: "trolley" } },
    ],
  }),
  "relations.json": json({
    schema: "cmap.relation_patch.v1",
    operations: [
      { op: "relation.candidate.add", summary: "Stores totals", from: "cart", to: "db", relation: "writes_to" },
    ],
  }),
};

export class Tour {
  readonly base = shop(FILES).commit("Start the shop");
  /** The ids that the examples make up, and real ones in their place. */
  private readonly ids: [RegExp, string][] = [];

  constructor() {
    const { base } = this;
    const remember = (text: string, kind: string) =>
      base.json("remember", text, "--kind", kind, "--module", "cart").filed[0].id;
    base.git("tag", "v1.2.0");
    base.git("update-ref", "refs/remotes/origin/main", "HEAD");
    base.write({ "src/cart/total.ts": "export const total = 2;\n" }).commit("Round the cart total once");
    const accepted = base.json(
      "inbox",
      "accept",
      remember("Tax comes last", "constraint"),
      "--reviewer",
      "test",
    ).auditId;
    const waiting = remember("Coupons stack", "trap");
    const rejected = remember("Carts never expire", "trap");
    base.cmap("inbox", "reject", rejected, "--reason", "They do");
    base.cmap("cp", "copy", "notes.md:1-6", "notes.md:end");
    const cut = /Backup: (\S+)/.exec(base.cmap("cp", "delete", "notes.md:7-12"))[1];
    base.write({ "other.json": FILES["relations.json"].replace("writes_to", "reads_from") });
    base.cmap("relate", "ingest", "--from", "other.json", "--write-inbox");
    base.write({
      "other.json": FILES["patch.json"]
        .replace("trolley", "bag")
        .replace('"Seen in a task"', '"Seen","confidence":0.9'),
    });
    base.cmap("update", "--agent", "--from", "other.json", "--write-inbox");
    this.ids.push(
      [/(?<=reopen )\S+/, rejected],
      [/(trap|note)-3fa9c1d2e0/, waiting],
      [/alias-3fa9c1d2e0/, this.candidate("alias")],
      [/relation-3fa9c1d2e0/, this.candidate("relation")],
      [/(?<=forget )\S+/, base.json("why", "src/cart/total.ts").modules[0].traps[0].id],
      [/accept-2026\S+/, accepted],
      [/cp-move-2026\S+/, cut],
      [/(?<=add-module )auth --path src\/auth/, "author --path src/author"],
    );
    for (const task of ["First", "Second"]) base.cmap("checkpoint", "write", "--task", task, "--next", "Go on");
    for (const setUp of ["install --host claude", "view export", "obsidian export", "freshness snapshot"])
      base.cmap(...setUp.split(" "));
    base.cmap("evidence", "append", "--module", "cart", "--file", "src/cart/total.ts", "--summary", "Totals add up");
    base.commit("Remember some things");
    base.write({ "src/db/pool.ts": "export const pool = 2;\n" });
  }

  private candidate(kind: string): string {
    return this.base.json("inbox", "list", "--type", kind).candidates[0].id;
  }

  fresh(): Sandbox {
    return copyOf(this.base.root);
  }

  /** An example as arguments, with what it redirects to stdin. */
  call(example: string) {
    const [line, from] = this.ids.reduce((text, [madeUp, real]) => text.replace(madeUp, real), example).split(" < ");
    return { args: parse(line).slice(1).map(String), input: from ? this.base.read(from) : "" };
  }
}
