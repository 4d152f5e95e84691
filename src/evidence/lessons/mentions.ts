// The files and names that a sentence speaks of, and whether they are still there.
import { unique } from "../../platform/order.js";
import { nameOf } from "../../platform/paths.js";
import type { Sources } from "./sources.js";

const URL = /\bhttps?:\/\/\S+/g;
const FILE =
  /(?<![\w./*@-])(?:[\w.@-]+\/)*[\w.-]*\w\.(?:[cm]?[jt]sx?|vue|svelte|s?css|less|html|py|rb|go|rs|java|kt|swift|c|h|cpp|cs|php|sh|sql|proto|jsonc?|ya?ml|toml|md|nix)\b(?![(/]|\.\w)|\b(?:Docker|Make)file\b/g;
/** `Node.js` and its like are products. */
const PRODUCT = /^(?:[A-Z][a-z]+|node|next|vue)\.js$/;
/** `camelCase`, `PascalCase`, `snake_case` and `UPPER_CASE`, which prose has no use for. */
const CODE_NAME =
  /(?<![\w$])(?:[a-z]{2,}\d*(?:[A-Z][a-z\d]*)+|(?:[A-Z][a-z\d]+){2,}[A-Z]*|_*[A-Za-z\d]+(?:_[A-Za-z\d]+)+)(?![\w$])/g;
const QUOTED_NAME = /`(?:[\w$]+[.#])*([A-Za-z_$][\w$]{2,})(?:\(\))?`|\b([A-Za-z_$][\w$]{2,})\(\)/g;
const BRAND = /^(?:Git(?:Hub|Lab)|(?:Java|Type|Power)(?:Script|Shell)|macOS|WebKit|WebAssembly)$/;

export function filesNamedIn(text: string): string[] {
  return unique(text.replace(URL, " ").match(FILE) ?? []).filter((name) => !PRODUCT.test(name));
}

export function namesIn(text: string): string[] {
  const bare = text.replace(URL, " ").replace(FILE, " ");
  const quoted = [...bare.matchAll(QUOTED_NAME)].map(([, name, call]) => name ?? call ?? "");
  return unique([...quoted, ...(bare.match(CODE_NAME) ?? [])]).filter((name) => !BRAND.test(name));
}

/** Whether the code still has a name, or a file that is called by it. */
function isNameThere({ filesWith, paths }: Sources, name: string): boolean {
  return filesWith(name).length > 0 || [...paths].some((path) => nameOf(path).startsWith(`${name}.`));
}

function isFileThere({ paths }: Sources, mention: string): boolean {
  const tail = `/${mention.replace(/^(\.{0,2}\/)+/, "")}`;
  return [...paths].some((path) => `/${path}`.endsWith(tail));
}

/** Words outlive what they name. */
export function isCurrent(sources: Sources, words: string): boolean {
  return (
    filesNamedIn(words).every((file) => isFileThere(sources, file)) &&
    namesIn(words).every((name) => isNameThere(sources, name))
  );
}

/** The one file of the product, other than `from`, that declares a name. None if `from` does too. */
export function declarerOf(sources: Sources, name: string, from: string): string | undefined {
  const declares = (path: string): boolean =>
    sources.declarationsOf(path).some((one) => one.name === name && !one.local && one.kind !== "property");
  const users = sources.filesWith(name).filter((path) => sources.index.roles.isProduct(path));
  const [only, other] = users.length > 100 ? [] : users.filter(declares);
  return other === undefined && only !== from ? only : undefined;
}

/** Whether a quoted folder is gone from where the words put it, and stands elsewhere. Build output stands nowhere. */
export function namesMovedFolder({ paths }: Sources, words: string): boolean {
  const isThere = (folder: string): boolean => [...paths].some((path) => `/${path}`.includes(`/${folder}/`));
  return [...words.matchAll(/`((?:\w[\w.-]*\/){2,})[^`\s]*`/g)].some(([, quoted = ""]) => {
    const [top = "", ...below] = quoted.slice(0, -1).split("/");
    return (
      !/^(?:dist|build|out|target|node_modules)$/.test(top) &&
      !isThere([top, ...below].join("/")) &&
      isThere(below.join("/"))
    );
  });
}
