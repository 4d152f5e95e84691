import { expect, test } from "vitest";
import type { Sandbox } from "../support/sandbox.js";
import { moduleDoc } from "../support/shop.js";
import { agent, tool, wiredShop } from "./support.js";

const CODE = "export function hostOf(url: string) {\n  return new URL(url).host;\n}\n";
const TRAPS = `## Traps

- Ports are dropped.
  - Applies to: \`src/db/url.ts\`
- Frames are big-endian.
  - Applies to: \`src/db/wire/*.ts\`, \`dist\`
- Queries time out.
  - Applies to: \`src/db\`
`;

function shopWithTraps(traps = TRAPS) {
  return wiredShop({
    ".context/modules/db.md": moduleDoc("db", "paths: [src/db]", traps),
    "src/db/url.ts": CODE,
    "src/db/wire/frame.ts": "export const frameLength = (bytes: Buffer) => bytes.readUInt32BE(0);\n",
  }).commit();
}

let sessions = 0;
const onFile = (box: Sandbox, file_path: string) =>
  agent(box, "claude", "assist", { session_id: `s${++sessions}` }).told("PreToolUse", tool("Read", { file_path }));

test("a fact follows its file or folder to another module, with no review record and no commit", () => {
  const box = shopWithTraps();
  box.remove("src/db/url.ts").write({ "src/billing/address.ts": CODE });
  box.git("mv", "src/db/wire", "src/auth/wire");
  box.cmap("hooks", "warm");
  const told = onFile(box, "src/billing/address.ts");
  expect(told).toContain("Ports are dropped");
  expect(told).not.toMatch(/Queries|Frames/);
  expect(onFile(box, "src/auth/wire/frame.ts")).toContain("Frames are big-endian");
  expect(onFile(box, "src/billing/invoice.ts")).not.toContain("Ports");

  box.write({ "src/db/url.ts": CODE });
  expect(onFile(box, "src/billing/address.ts")).not.toContain("Ports");
});

test("why finds the move itself, says where the file went, and keeps the fact from the files that stayed", () => {
  const box = shopWithTraps();
  box.cmap("freshness", "mark-reviewed", "--module", "db");
  box.commit().git("mv", "src/db/url.ts", "src/auth/url.ts");
  box.commit();
  expect(box.cmap("why", "src/auth/url.ts")).toMatch(/Ports are dropped.*BROKEN.*it moved to `src\/auth\/url.ts`/);
  expect(box.cmap("why", "src/db/pool.ts")).not.toContain("Ports");
  box.remove("src/auth/url.ts");
  expect(box.cmap("why", "src/db/pool.ts")).toMatch(/Ports are dropped.*BROKEN/);
});
