import { markReviewed } from "../../src/drift/mark.js";
import { driftReport } from "../../src/drift/report.js";
import { copyOf } from "../support/fixture.js";
import type { Files, Sandbox } from "../support/sandbox.js";
import { moduleDoc, shop } from "../support/shop.js";

export const DOC = ".context/modules/auth.md";
export const SESSION = "src/auth/session.ts";

const AUTH = moduleDoc(
  "auth",
  "paths:\n  - src/auth\naliases: [login]\nrelations:\n  depends_on: [db]\n  must_not_depend_on: [billing]",
  `## Purpose

Knows the visitor, through \`whoIs\`.

## Constraints

- \`refresh()\` rotates the cookie,
  and \`Store.evict\` must run after it.
- Keep \`src/auth/cookie.ts\` free of I/O; see [the notes](../../docs/auth%20notes.md).

## Traps

- \`SameSite\` and \`neverThere()\` are only words.

## Tests / Verification

- \`npm run e2e\`
`,
);

const FILES = {
  "package.json": JSON.stringify({ name: "shop", scripts: { test: "vitest", e2e: "playwright test" } }, null, 2),
  "docs/auth notes.md": "How the cookie is signed, and why it is rotated.\n",
  "src/auth/cookie.ts": 'export const COOKIE = "sid";\nexport const SECURE = true;\n',
  [SESSION]: `import { pool } from "../db/pool.js";

export function refresh(id: string) {
  const token = id + pool;
  return token.trim().toLowerCase();
}

export function whoIs() {
  return "visitor";
}

export class Store {
  evict(key: string) {
    return key.length;
  }
}

export function other() {
  return 41;
}
`,
  [DOC]: AUTH,
};

let template: Sandbox | undefined;

/** The shop, committed, with an auth doc that names symbols, a file, a link and a script. */
export function unreviewed(extra: Files = {}) {
  template ??= shop(FILES).commit();
  return copyOf(template.root).write(extra);
}

export async function reviewed(extra: Files = {}) {
  const box = unreviewed(extra);
  await markReviewed(box.project, { all: true, reviewer: "Test" });
  return box.commit("Review");
}

export function edit(box: Sandbox, file: string, from: string | RegExp, to: string) {
  const [before, after] = [box.read(file), box.read(file).replace(from, to)];
  if (before === after) throw new Error(`${file} does not hold ${from}`);
  return box.write({ [file]: after });
}

export function lineOf(box: Sandbox, file: string, text: string) {
  return (
    box
      .read(file)
      .split("\n")
      .findIndex((line) => line.includes(text)) + 1
  );
}

export async function findings(box: Sandbox) {
  return (await driftReport(box.project)).findings;
}

export async function codes(box: Sandbox) {
  return (await findings(box)).map(({ code }) => code);
}
