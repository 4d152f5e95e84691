import fs from "node:fs";
import { wiredShop } from "../hosts/support.js";
import { CHECKOUT, CLI } from "../support/sandbox.js";
import { moduleDoc } from "../support/shop.js";

export const TASK = "the refund is a cent short";

/** The shop with cmap installed for these hosts, in a folder whose name a shell would trip over. */
export function shopFor(hosts: string[], { isDependency = false } = {}) {
  const traps = "## Traps\n\n- Bounces arrive a day late.\n";
  const box = wiredShop({
    "src/mail/send.ts": "export const send = 1;\n",
    ".context/modules/mail.md": moduleDoc("mail", "paths: [src/mail]\naliases: [newsletter]", traps),
    ".gitignore": "node_modules/\n",
  }).commit();
  const root = `${box.root} (my shop)`;
  fs.renameSync(box.root, root);
  Object.assign(box, { root, project: { root, cwd: root } });
  if (isDependency) {
    fs.mkdirSync(box.path("node_modules/.bin"), { recursive: true });
    fs.symlinkSync(CHECKOUT, box.path("node_modules/cmap-memory"));
    fs.symlinkSync(CLI, box.path("node_modules/.bin/cmap"));
  }
  box.cmap("checkpoint", "write", "--task", "Rename the socks", "--next", "Ask the knitter");
  box.cmap("install", "--host", hosts.join(), "--hooks", "strict", "--mcp", "--skill");
  return box;
}
