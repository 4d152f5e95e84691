// The compiler that ts-morph ships, without ts-morph's wrappers: they cost 80 ms to load and are not needed here.
import { createRequire } from "node:module";
import type { ts as TS } from "ts-morph";
import { requireCompiled } from "../../../platform/compile-cache.js";

const fromTsMorph = createRequire(createRequire(import.meta.url).resolve("ts-morph"));
const compiler = requireCompiled(fromTsMorph.resolve("@ts-morph/common/dist/typescript.js"));

export type { TS };
export const ts = compiler.exports as typeof TS;

/** Call after the work, so that the next process need not compile the functions it used. */
export function keepCompiled(used: "parser" | "binder" | "checker"): void {
  compiler.keep({ parser: 1, binder: 2, checker: 3 }[used]);
}

/** The standard library's declaration files, by name: `lib.es5.d.ts`. */
export function libraryFiles(): Map<string, string> {
  const common = fromTsMorph("@ts-morph/common") as { getLibFiles(): { fileName: string; text: string }[] };
  return new Map(common.getLibFiles().map(({ fileName, text }) => [fileName, text]));
}
