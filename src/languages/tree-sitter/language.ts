// The languages that tree-sitter reads. Nothing of one is loaded until a file of it has changed, or a call is asked for.
import { memoize } from "../../platform/memo.js";
import type { Language } from "../language.js";
import { namesClass, namesModule, usesPackage } from "./deleted.js";
import type { Grammar } from "./grammar.js";

interface Entry extends Pick<Language, "id" | "names" | "usedFrom" | "exportMark" | "mayHaveUsed"> {
  files: RegExp;
  load: () => Promise<Grammar>;
  /** Its imports are not read, and its calls are found by name alone. */
  byNameOnly?: true;
}

function languageFor({ files, load, byNameOnly, ...entry }: Entry): Language {
  const loadResolver: Language["loadResolver"] = async (tree) => {
    const { imports } = await load();
    return imports ? (await import("./resolver.js")).createResolver(imports, tree) : () => "external";
  };
  return {
    ...entry,
    fingerprintVersion: 1,
    matches: (path) => files.test(path),
    loadParser: memoize(async () => (await import("./parser.js")).createParser(await load())) as () => ReturnType<
      Language["loadParser"]
    >,
    loadResolver: byNameOnly ? undefined : loadResolver,
    loadCalls: async (index) => (await import("./calls/finder.js")).createFinder(await load(), index),
  };
}

const others = (): Promise<typeof import("./grammars/others.js")> => import("./grammars/others.js");

const ENTRIES: Entry[] = [
  {
    id: "py",
    names: ["Python"],
    files: /\.pyi?$/,
    usedFrom: /\.(pyx|ipynb)$/,
    mayHaveUsed: namesModule,
    load: async () => (await import("./grammars/python.js")).python,
  },
  {
    id: "go",
    names: ["Go"],
    files: /\.go$/,
    mayHaveUsed: usesPackage,
    load: async () => (await import("./grammars/go.js")).go,
  },
  {
    id: "rs",
    names: ["Rust"],
    files: /\.rs$/,
    exportMark: "pub",
    mayHaveUsed: namesModule,
    load: async () => (await import("./grammars/rust.js")).rust,
  },
  {
    id: "java",
    names: ["Java"],
    files: /\.java$/,
    usedFrom: /\.(kts?|scala|groovy|clj)$/,
    mayHaveUsed: namesClass,
    load: async () => (await import("./grammars/java.js")).java,
  },
  { id: "cs", names: ["C#"], files: /\.cs$/, byNameOnly: true, load: async () => (await others()).cSharp },
  {
    id: "cpp",
    names: ["C", "C++"],
    files: /\.(c|cc|cpp|cxx|h|hh|hpp)$/,
    byNameOnly: true,
    load: async () => (await others()).cpp,
  },
  { id: "rb", names: ["Ruby"], files: /\.rb$/, byNameOnly: true, load: async () => (await others()).ruby },
  { id: "php", names: ["PHP"], files: /\.php$/, byNameOnly: true, load: async () => (await others()).php },
];

export const TREE_SITTER_LANGUAGES: Language[] = ENTRIES.map(languageFor);
