import { Sandbox, type Files } from "./sandbox.js";

export const AUTH = `---
context_type: module
module: auth
paths:
  - src/auth
aliases: [login, sign in, 登录]
relations:
  depends_on: [db]
  must_not_depend_on: [billing]
---
# Module: auth

## Purpose

Knows who the visitor is.

## Constraints

- Sessions expire after 30 minutes.

## Traps

- \`refresh()\` rotates the cookie,
  so parallel calls race.

## Tests / Verification

- \`npm test -- auth\` covers expiry
`;

export function moduleDoc(id: string, front = "", body = "") {
  return `---\ncontext_type: module\nmodule: ${id}\n${front}${front && "\n"}---\n# Module: ${id}\n\n${body}`;
}

/** A small project with three reviewed modules, set up by `init`. */
export function shop(extra: Files = {}) {
  const box = new Sandbox({
    "package.json": JSON.stringify({ name: "shop", description: "Sells socks.", scripts: { test: "vitest" } }),
    "src/auth/session.ts": "export function refresh() {}\n",
    "src/author/profile.ts": "export const profile = 1;\n",
    "src/billing/invoice.ts": "export function invoice() {}\n",
    "src/db/pool.ts": "export const pool = 1;\n",
    ".context/modules/auth.md": AUTH,
    ".context/modules/billing.md": moduleDoc(
      "billing",
      "paths: [src/billing]\naliases: [invoice, refund]\nrelations:\n  depends_on: [auth, db]",
      "## Constraints\n\n- Amounts are whole cents.\n",
    ),
    ".context/modules/db.md": moduleDoc(
      "db",
      "paths: [src/db]\naliases: [database]",
      "## Purpose\n\nPools connections.\n",
    ),
    ...extra,
  });
  box.cmap("init", "--auto");
  return box;
}

export function ids(modules: { id: string }[]) {
  return modules.map(({ id }) => id);
}
