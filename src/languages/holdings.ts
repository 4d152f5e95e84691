// Where code holds a word that it need not declare, and which constants a piece of code reads. One walk for every syntax.
import { lineFinder } from "../platform/text.js";
import { bareName } from "./bare-name.js";
import { fingerprint, type Holding, type Tag } from "./fingerprint.js";
import { literalOf } from "./literals.js";

/** What the walk must know of a language's nodes. */
export interface Syntax<Node> {
  text: string;
  tag: Tag;
  /** The file's constants, qualified. */
  constants(): string[];
  /** Without comments and docstrings. */
  children(node: Node): Node[];
  span(node: Node): [start: number, end: number];
  /** For a node that is one name or one literal. A string's text has no quotation marks. */
  leaf(node: Node): { kind: "name" | "string" | "literal"; text: string } | undefined;
  /** The children that it gives a value, each with that value. */
  pairs(node: Node): [key: Node, value: Node][];
  /** The child that is its own name, if it declares or labels something. */
  nameOf(node: Node): Node | undefined;
  /** Whether it makes `child` a local or a parameter. */
  binds(node: Node, child: Node): boolean;
  isFunction(node: Node): boolean;
  canonical(node: Node): string;
}

const RECEIVER = /([\p{L}\p{N}_$]+)[\s?!]*(?:\.|::|->|\[)\s*\$?$/u;
/** Rust's format strings read a constant by its name. */
const CAPTURED = /\{([A-Z][A-Z\d_]+)[:}]/g;
/** How a command line's parser is told of an option: `-n, --dry-run` or `--base <ref>`. */
const OPTION = /^-[\w-]+(?:[ ,|/=]+(?:-[\w-]+|<[^>]*>|\[[^\]]*\]))*$/;
const OWN = /^(this|self|Self|cls|static)$/;

/** What every holding of a word has in its text: `maxAge` for `options.maxAge`, `dry-run` for `--dry-run`. */
export function coreOf(word: string): string {
  return /^[\p{L}\p{N}_$.-]+$/u.test(word) ? bareName(word).replace(/^--/, "") || word : word;
}

/** Whether a text has the word, and not as part of a longer one. */
export function hasWord(text: string, word: string): boolean {
  const joins = word.includes("-") ? /[\p{L}\p{N}_-]/u : /[\p{L}\p{N}_]/u;
  for (let at = text.indexOf(word); at >= 0 && word !== ""; at = text.indexOf(word, at + 1))
    if (!joins.test(text.charAt(at - 1)) && !joins.test(text.charAt(at + word.length))) return true;
  return false;
}

/** Whether a key is the word's last part, under the part before it. `trail` has the names around the key. */
export function isKeyOf(word: string, key: string, trail: string[]): boolean {
  const holder = word.split(".").at(-2);
  return key === word || (key === coreOf(word) && (!holder || trail.includes(holder)));
}

function* nodesIn<Node>(syntax: Syntax<Node>, node: Node, parent?: Node): Generator<[Node, Node | undefined]> {
  yield [node, parent];
  if (!syntax.leaf(node)) for (const child of syntax.children(node)) yield* nodesIn(syntax, child, node);
}

function receiverOf<Node>(syntax: Syntax<Node>, node: Node): string | undefined {
  const [start] = syntax.span(node);
  return RECEIVER.exec(syntax.text.slice(Math.max(0, start - 120), start))?.[1];
}

function isSame<Node>(syntax: Syntax<Node>, one: Node | undefined, other: Node): boolean {
  return one !== undefined && syntax.span(one).join() === syntax.span(other).join();
}

/** `A.B.`, `A.` and the file's own level, for `A.B.c`. */
function scopesAround(symbol: string): string[] {
  const holders = symbol.split(".").slice(0, -1);
  return [...holders.map((_, at) => `${holders.slice(0, holders.length - at).join(".")}.`), ""];
}

/** The file's constants that `nodes` read. `symbol` is what they declare, whose classes' constants they see too. */
export function constantsRead<Node>(syntax: Syntax<Node>, nodes: Node[], symbol = ""): string[] {
  const constants = new Set(syntax.constants());
  const scopes = scopesAround(symbol);
  const [read, bound] = [new Set<string>(), new Set<string>()];
  const note = (name: string, within = scopes): void => {
    const scope = within.find((one) => constants.has(one + name));
    if (scope !== undefined) read.add(scope + name);
  };
  for (const [node, parent] of constants.size > 0 ? nodes.flatMap((one) => [...nodesIn(syntax, one)]) : []) {
    const { kind, text = "" } = syntax.leaf(node) ?? {};
    if (kind === "string") for (const [, name = ""] of text.matchAll(CAPTURED)) note(name);
    if (kind !== "name") continue;
    const [start] = syntax.span(node);
    const isMember = /((?<!\.)\.|::|->)\s*$/.test(syntax.text.slice(Math.max(0, start - 3), start));
    const receiver = isMember ? (receiverOf(syntax, node) ?? "") : undefined;
    if (receiver !== undefined && OWN.test(receiver)) note(text, scopes.slice(0, -1));
    else if (receiver !== undefined) note(`${receiver}.${text}`);
    else if (parent && syntax.binds(parent, node)) bound.add(text);
    else if (!isSame(syntax, parent && syntax.nameOf(parent), node)) note(text);
  }
  return [...read].filter((one) => one !== symbol && !bound.has(bareName(one))).sort();
}

/** In source order. */
export function holdingsIn<Node>(syntax: Syntax<Node>, root: Node, word: string): Holding[] {
  const core = coreOf(word);
  const lineOf = lineFinder(syntax.text);
  const found: Holding[] = [];
  const wordsOf = (node: Node | undefined): Node[] =>
    node ? [...nodesIn(syntax, node)].flatMap(([one]) => (syntax.leaf(one) ? [one] : [])) : [];

  /** Code is no value, and nor is what a function only passes on. */
  function valueOf(value: Node, inFunction: boolean): Pick<Holding, "value" | "literal" | "uses"> {
    const all = [...nodesIn(syntax, value)].map(([one]) => one);
    if (all.some((one) => syntax.isFunction(one))) return {};
    const uses = constantsRead(syntax, [value]);
    const hasLiteral = all.some((one) => /^(string|literal)$/.test(syntax.leaf(one)?.kind ?? ""));
    if (inFunction && !hasLiteral && uses.length === 0) return {};
    const literal = literalOf(syntax.text.slice(...syntax.span(value)));
    return { value: fingerprint(syntax.tag, syntax.canonical(value)), literal, uses };
  }

  function visit(node: Node, trail: string[], inFunction: boolean, given?: { key?: Node; value: Node }): void {
    const [start, end] = syntax.span(node);
    if (!syntax.text.slice(start, end).includes(core)) return;
    const leaf = syntax.leaf(node);
    if (leaf) {
      const isKey = isKeyOf(word, leaf.text, [...trail, receiverOf(syntax, node) ?? ""]);
      const isName = leaf.kind === "name";
      if (isName ? !isKey || word.startsWith("-") : !isKey && !hasWord(leaf.text, word)) return;
      const value = isSame(syntax, given?.key, node) ? given?.value : undefined;
      const form = isName ? "name" : isKey || (word.startsWith("-") && OPTION.test(leaf.text)) ? "string" : "part";
      found.push({ line: lineOf(start), form, ...(value && isKey && valueOf(value, inFunction)) });
      return;
    }
    const pairs = syntax.pairs(node);
    for (const child of syntax.children(node)) {
      const asKey = pairs.find(([key]) => isSame(syntax, key, child));
      const above = wordsOf(pairs.find(([, value]) => isSame(syntax, value, child))?.[0] ?? syntax.nameOf(node));
      const names = above.map((one) => syntax.leaf(one)?.text ?? "");
      const next = asKey ? { key: wordsOf(child).at(-1), value: asKey[1] } : given;
      visit(child, [...trail, ...names], inFunction || syntax.isFunction(node), next);
    }
  }

  visit(root, [], false);
  return found;
}
