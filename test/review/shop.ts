import { fileCandidates } from "../../src/inbox/file.js";
import type { Change } from "../../src/inbox/change.js";
import { transact } from "../../src/context/writer/transact.js";
import { Sandbox, type Files } from "../support/sandbox.js";

export const CART = ".context/modules/cart.md";
export const AUTH = ".context/modules/auth.md";

export const CART_DOC = `---
context_type: module
module: cart # the id
paths:
  - src/cart
aliases: [basket] # what people say
relations:
  depends_on:
    - auth
---
# Module: cart

## Purpose

Holds what a shopper means to buy.

## Code Paths

- \`src/cart\`

## Constraints

<!-- Keep these short. -->
* Totals are in cents.
* Call \`total\` once per order.

## Tests / Verification

- \`npm test\`: the unit tests
`;

const FILES: Files = {
  "package.json": JSON.stringify({ name: "shop", scripts: { test: "node -e 0", lint: "node -e 0" } }),
  "src/cart/total.ts": "export const total = 1;\n",
  "src/auth/login.ts": "export const login = 1;\n",
  "src/search/find.ts": "export const find = 1;\n",
  [CART]: CART_DOC,
  [AUTH]: "---\ncontext_type: module\nmodule: auth\npaths: [src/auth]\naliases: login\n---\n# Module: auth\n",
};

let initialised: Files | undefined;

/** A small project with two modules. `init` runs once for each test file. */
export function shop(files: Files = {}) {
  if (!initialised) {
    const box = new Sandbox(FILES);
    box.cmap("init", "--auto");
    initialised = box.snapshot();
  }
  return new Sandbox({ ...initialised, ...files });
}

/** Files changes as a proposer would, and gives the ids of those that were filed. */
export async function file(box: Sandbox, ...changes: Change[]) {
  const proposals = changes.map((change) => ({ change, source: "propose" }));
  const { filed } = await transact(box.root, {}, (draft) => fileCandidates(draft, proposals));
  return filed.map(({ id }) => id);
}

export const NOT_CANONICAL = /^(?!\.context\/(modules\/|decisions\/|(BRIEF|MAP|DECISIONS|VERIFY)\.md|policy\.yml))/;
export const RECORDS = /^\.git\/|^\.context\/(cache|generated|out|backups|audit)\//;

export const acceptAll = (box: Sandbox, ...flags: string[]) =>
  box.json("inbox", "accept", "--all", "--reviewer", "tester", ...flags);
