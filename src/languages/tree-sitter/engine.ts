// Loads tree-sitter, and one grammar at a time. Both are WebAssembly, so nothing is compiled on the user's machine.
import { Language, Parser, type Tree } from "web-tree-sitter";
import { packageFile } from "../../platform/build-info.js";
import { memoize } from "../../platform/memo.js";
import type { Grammar } from "./grammar.js";

let started: Promise<void> | undefined;

const loadGrammar = memoize(async (wasm: string): Promise<(text: string) => Tree> => {
  await (started ??= Parser.init());
  const language = await Language.load(packageFile(`dist/grammars/tree-sitter-${wasm}.wasm`));
  const parser = new Parser().setLanguage(language);
  return (text) => parser.parse(text) as Tree;
});

/** Gives a function that parses a text. The caller deletes the tree. */
export async function parserFor(grammar: Grammar): Promise<(text: string) => Tree> {
  const parse = await loadGrammar(grammar.wasm);
  return (text) => {
    const tree = parse(text);
    if (!grammar.soften || !tree.rootNode.hasError) return tree;
    tree.delete();
    return parse(grammar.soften(text));
  };
}
