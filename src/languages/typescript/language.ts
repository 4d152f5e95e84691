import type { Language } from "../language.js";

const SCRIPT = /\.([cm]?[jt]s|[jt]sx|vue|svelte|astro)$/;

export const typescript: Language = {
  id: "ts",
  names: ["TypeScript", "JavaScript", "Vue", "Svelte", "Astro"],
  fingerprintVersion: 1,
  matches: (path) => SCRIPT.test(path),
  usedFrom: /\.(mdx|marko)$/,
  exportMark: "export",
  loadParser: async () => (await import("./parser.js")).scriptParser,
  loadResolver: async (tree) => (await import("./resolve/resolver.js")).createResolver(tree),
  loadCalls: async (index) => new (await import("./calls/finder.js")).Finder(index),
};
