import { callersOf } from "../../src/index.js";
import { loadIndex } from "../../src/evidence/index/load.js";
import { Sandbox, type Files } from "../support/sandbox.js";

/** `path:line` of each call site. */
export async function sites(box: Sandbox, symbol: string, options = {}) {
  const { callers } = await callersOf(box.project, symbol, { limit: 0, ...options });
  return callers.map(({ path, line }) => `${path}:${line}`);
}

/** What each import of `from` resolves to: a path, `package` or `unresolved`. */
export async function resolved(files: Files, from: string, specifiers: string[]) {
  const box = new Sandbox({ ...files, [from]: specifiers.map((name) => `import ${JSON.stringify(name)};`).join("\n") });
  const { imports } = (await loadIndex(box.root)).files.get(from)!;
  return imports.map((item) => item.paths[0] ?? (item.unresolved ? "unresolved" : "package"));
}

export const lines = (...rows: string[]) => `${rows.join("\n")}\n`;
