import { copyOf } from "../support/fixture.js";
import { Sandbox, type Files } from "../support/sandbox.js";
import { moduleDoc } from "../support/shop.js";

export const constraints = (...items: string[]) => `## Constraints\n\n${items.map((item) => `- ${item}\n`).join("")}\n`;
const brief = (...items: string[]) =>
  `---\ncontext_type: brief\n---\n# Project Brief\n\n## One-liner\n\n## Non-goals\n\n${constraints(...items)}`;
const checks = (command: string) => `## Tests / Verification\n\n- \`${command}\`\n`;

/** A memory for each folder, set up by `init`, with these files below it. */
export function withMemories(box: Sandbox, memories: Record<string, Files>) {
  for (const [folder, files] of Object.entries(memories)) {
    box.write(Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text])));
    box.cmap("-C", folder, "init");
  }
  return box;
}

export function commitIn(box: Sandbox, folder: string, message = "Start") {
  if (!box.exists(`${folder}/.git`)) box.git("init", "-q", "-b", "main", folder);
  box.git("-C", folder, "add", "-A");
  box.git("-C", folder, "commit", "-qm", message);
}

export const ORG: Files = {
  "src/tokens.ts": "export function issueToken() {}\n",
  ".context/BRIEF.md": brief(
    "Secrets come from the vault.",
    "Migrations are reversible.\n  - Applies to: `**/*.sql`",
    "The entry point exports nothing else.\n  - Applies to: `src/cart.ts`",
  ),
  ".context/decisions/2026-01-05-utc.md": "---\nstatus: accepted\n---\n# Store times in UTC\n",
  ".context/modules/auth.md": moduleDoc(
    "auth",
    "paths: [src]\naliases: [token]",
    `${constraints("Tokens last five minutes.")}## Traps\n\n- The signer warms up slowly.\n\n${checks("touch ran-in-link")}`,
  ),
};

const APP: Files = {
  "src/cart.ts": "export function cartTotal() {}\n",
  "db/001.sql": "select 1;\n",
  ".context/modules/cart.md": moduleDoc(
    "cart",
    "paths: [src]\naliases: [basket]\nrelations:\n  depends_on: [org:auth]",
    constraints("Totals are whole cents."),
  ),
};

/** Two checkouts, of which `app` links `org`. */
export function linked() {
  const box = withMemories(new Sandbox(), { org: ORG, app: APP });
  box.cmap("-C", "org", "remember", "A waiting guess about SQL", "--kind", "trap", "--file", "**/*.sql");
  box.cmap("-C", "app", "link", "add", "org", "../org");
  for (const folder of ["org", "app"]) commitIn(box, folder);
  return box;
}

/** A root with two nested memories, and one among its fixtures. */
export function monorepo() {
  return withMemories(new Sandbox(), {
    ".": {
      "lib/log.ts": "export function log() {}\n",
      ".context/BRIEF.md": brief(
        "Never log a card number.",
        "Services answer within a second.\n  - Applies to: `svc/*/src/**`",
        "The logger has no dependencies.\n  - Applies to: `lib`",
      ),
      ".context/modules/log.md": moduleDoc("log", "paths: [lib]", constraints("Lines are JSON.")),
    },
    "svc/pay": {
      "src/card.ts": "export function charge() {\n  return 1;\n}\n",
      ".context/BRIEF.md": brief("Money is counted in cents."),
      ".context/modules/card.md": moduleDoc(
        "card",
        "paths: [src]\naliases: [payment]\nrelations:\n  depends_on: [root:log]\n  must_not_depend_on: [svc/mail:send]",
        constraints("`charge` is idempotent.") + checks("test -f src/card.ts"),
      ),
    },
    "svc/mail": {
      "src/send.ts": "export function send() {}\n",
      ".context/BRIEF.md": brief("Every mail has a plain part."),
      ".context/modules/send.md": moduleDoc("send", "paths: [src]"),
    },
    "test/fixtures/old": { ".context/modules/ghost.md": moduleDoc("ghost", "paths: [gone]\naliases: [phantom]") },
  }).commit();
}

/** Gives a fresh copy of what `make` builds, which it builds once. */
export function copies(make: () => Sandbox) {
  let template: Sandbox | undefined;
  return () => copyOf((template ??= make()).root);
}
