// Loads tree-sitter, and one grammar at a time. Both are WebAssembly, so nothing is compiled on the user's machine.
import { Language, Parser, type Tree } from "web-tree-sitter";
import { packageFile } from "../../platform/build-info.js";
import { memoize } from "../../platform/memo.js";

let started: Promise<void> | undefined;

/** Gives a function that parses a text. The caller deletes the tree. */
export const loadGrammar = memoize(async (wasm: string): Promise<(text: string) => Tree> => {
  await (started ??= Parser.init());
  const language = await Language.load(packageFile(`dist/grammars/tree-sitter-${wasm}.wasm`));
  const parser = new Parser().setLanguage(language);
  return (text) => parser.parse(text) as Tree;
});
