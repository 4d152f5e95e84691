// A quoted text moves to another doc, and its links must still lead somewhere.
import { walk } from "../../context/syntax/markdown.js";
import { statOf } from "../../platform/files.js";
import { leavesRoot, normalisePath, parentOf } from "../../platform/paths.js";
import type { ForeignDoc } from "./adapter.js";

const CODE = /(?<!`)(`+)(?!`)[^]*?(?<!`)\1(?!`)/.source;
const INLINE = /!?\[((?:[^[\]\n]|\[[^[\]\n]*\])*)\]\((<[^>\n]*>|(?:[^\s()]|\([^\s()]*\))*)(?:\s+"[^"\n]*")?\)/.source;
const REFERENCE = /\[([^[\]\n]+)\](?:\[([^[\]\n]*)\])?/.source;
const LINK = new RegExp(`${CODE}|${INLINE}|${REFERENCE}`, "g");

/** A target as it is written from any doc of the project; undefined if nothing is there. */
function fromAnywhere(written: string, { path }: ForeignDoc, root: string): string | undefined {
  // Cursor writes `mdc:` before a path from the root, and before a URL too, less a slash.
  const target = written.replace(/^<|>$/g, "").replace(/^mdc:(https?:)\/+/, "$1//");
  if (/^(?!mdc:)([a-z][\w+.-]*:|\/\/)/i.test(target)) return target;
  const [, file = "", anchor = ""] = /^(?:mdc:)?([^#?]*)(.*)$/.exec(target.replaceAll("%20", " ")) ?? [];
  const places = file === "" ? [path] : file.startsWith("/") ? [file] : [`${parentOf(path)}/${file}`, file];
  const found = places.map(normalisePath).find((place) => !leavesRoot(place) && statOf(`${root}/${place}`));
  return found && `/${found}${anchor}`.replaceAll(" ", "%20");
}

/** Gives a function that writes each link from the root. Of one that leads nowhere, the words stay. */
export function relinker(doc: ForeignDoc, root: string): (text: string) => string {
  const defined = new Map<string, string>();
  for (const node of walk(doc.tree)) if (node.type === "definition") defined.set(node.identifier, node.url);
  return (text) =>
    text.replace(LINK, (whole, _code, inline?: string, url?: string, named?: string, label?: string) => {
      const [words = "", written] = [inline ?? named, url ?? defined.get((label || named || "").toLowerCase())];
      if (written === undefined) return whole;
      const target = fromAnywhere(written, doc, root);
      return target ? `[${words}](${target})` : words;
    });
}
