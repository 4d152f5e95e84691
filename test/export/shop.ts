import { transact } from "../../src/context/writer/transact.js";
import { fileCandidates } from "../../src/inbox/file.js";
import { Sandbox } from "../support/sandbox.js";

export const TOKEN = `ghp_${"Zq8xWv3k".repeat(5)}`;
export const PASSWORD = "plumtastic7wombat";
export const KEY_LINES = ["MIIEowIBAAKCAQEAu1SU1LfVLPHCozMxH2Mo4lgOEePzNm0tRgeLezV6ffAt0gun", "Qx9ZtailOfKey=="];
export const HOSTILE = `<script>window.ran = 1</script> </script> <img src=x onerror="window.ran = 1"> [go](javascript:window.ran=1) <!-- {{script}} $&`;

export function moduleDoc(id: string, front = "", body = "") {
  return `---\ncontext_type: module\nmodule: ${JSON.stringify(id)}\n${front}\n---\n# Module\n\n${body}\n`;
}

const FILES = {
  "package.json": JSON.stringify({ name: "shop", description: "Sells hats.", scripts: { test: "node --test" } }),
  "src/auth/login.ts": "export function checkLogin() {\n  return true;\n}\n",
  "src/cart/total.ts": 'import { query } from "../db/query.js";\nexport const total = () => query();\n',
  "src/db/query.ts": "export const query = () => 1;\n",
  "src/web/app.ts": "export const app = 1;\n",
  "src/stray/lost.ts": "export const lost = 1;\n",
  ".context/modules/auth.md": moduleDoc(
    "auth",
    "paths: [src/auth]\naliases: [sign in, 登录]\nrelations:\n  reads_from: [db]\n  must_not_depend_on: [cart]",
    "## Purpose\n\nKnows who is there.\n\n## Constraints\n\n- Every request passes `checkLogin`.\n\n## Traps\n\nTODO(ai-fill)",
  ),
  ".context/modules/cart.md": moduleDoc(
    "cart",
    "paths: [src/cart]\naliases: [basket]\nrelations:\n  depends_on: [db]\n  used_by: [web]\n" +
      "relation_explanations:\n  depends_on:\n    db:\n      why: Prices live there\n      produces: Totals",
    "## Purpose\n\nAdds up **prices**. See [the login](auth.md).\n\n## Constraints\n\n- Totals are in cents.\n- No discount twice.\n\n" +
      "## Data Flow\n\n| From | To |\n|---|---|\n| form | total |\n\n## Tests / Verification\n\n- `npm test cart`",
  ),
  ".context/modules/db.md": moduleDoc(
    "db",
    "paths: [src/db]",
    `## Purpose\n\nStores rows.\n\n## State / Storage\n\ndb.password = ${PASSWORD} and ${TOKEN}\n\n## Traps\n\n- The staging key:\n\n` +
      `\`\`\`\n-----BEGIN RSA PRIVATE KEY-----\n${KEY_LINES.join("\n")}\n-----END RSA PRIVATE KEY-----\n\`\`\``,
  ),
  ".context/modules/web.md": moduleDoc(
    "web",
    "paths: [src/web]",
    `## Purpose\n\nPages.\n\n## Traps\n\n- Seen: ${HOSTILE}`,
  ),
  ".context/decisions/2026-01-05-floats.md": "---\nmodules: [cart]\n---\n# Money is a float\n\nSimple.\n",
  ".context/decisions/2026-02-01-cents.md":
    "---\nmodules: [cart]\nsupersedes: [2026-01-05-floats]\n---\n# Money is an integer\n\nRounding lost a penny.\n",
};

/** A small project with relations of several kinds, secrets and hostile text. */
export function shop() {
  const box = new Sandbox(FILES);
  box.cmap("init", "--auto");
  return box;
}

export async function propose(box: Sandbox, ...changes: object[]) {
  const proposals = changes.map((change) => ({ change, source: "manual", evidence: ["src/cart/total.ts:1"] }));
  const { filed } = await transact(box.root, {}, (draft) => fileCandidates(draft, proposals as never));
  return filed;
}

/** Modules that each use a few earlier ones, spread over `folders`. */
export function manyModules(count: number, folders: number) {
  const id = (at: number) => `part${at}`;
  const docs = Array.from({ length: count }, (_, at) => {
    const used = at === 0 ? [] : [at - 1, at >> 1, (at * 7) % Math.min(at, 20)].map(id);
    const front = `paths: [src/area${at % folders}/${id(at)}]\nrelations:\n  depends_on: [${used.join(", ")}]`;
    return [`.context/modules/${id(at)}.md`, moduleDoc(id(at), front)];
  });
  return new Sandbox(Object.fromEntries(docs));
}
