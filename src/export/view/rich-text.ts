// Markdown to a small tree of known tags. Whatever has no tag here, raw HTML above all, is shown as typed.
import type { Nodes, Table } from "mdast";
import { parseMarkdown, sourceOf, walk } from "../../context/syntax/markdown.js";
import type { Rich, Tag } from "./model.js";

/** Where a link within the project leads on the page, if anywhere. */
export type LinkResolver = (url: string) => string | undefined;

const WEB_LINK = /^(https?:\/\/|mailto:)/i;

const PLAIN_TAGS: Partial<Record<Nodes["type"], Tag>> = {
  paragraph: "p",
  listItem: "li",
  blockquote: "blockquote",
  emphasis: "em",
  strong: "strong",
  break: "br",
};

export function richText(markdown: string, path: string, resolve?: LinkResolver): Rich[] {
  const tree = parseMarkdown(markdown, path, { inline: true });
  const definitions = new Map(
    [...walk(tree)].flatMap((node) => (node.type === "definition" ? [[node.identifier, node.url] as const] : [])),
  );
  const below = (node: Nodes): Rich[] => ("children" in node ? node.children.flatMap(convert) : []);

  function link(node: Nodes, url: string, children: Rich[]): Rich[] {
    const href = WEB_LINK.test(url) ? url : resolve?.(url);
    return [href ? { tag: "a", href, children } : sourceOf(markdown, node)];
  }

  function table({ children: rows }: Table): Rich {
    const children = rows.map((row, at): Rich => ({
      tag: "tr",
      children: row.children.map((cell) => ({ tag: at === 0 ? "th" : "td", children: below(cell) })),
    }));
    return { tag: "table", children: [{ tag: "tbody", children }] };
  }

  function convert(node: Nodes): Rich[] {
    const tag = PLAIN_TAGS[node.type];
    if (tag) return [{ tag, children: below(node) }];
    switch (node.type) {
      case "text":
        return [node.value];
      case "inlineCode":
        return [{ tag: "code", children: [node.value] }];
      case "code":
        return [{ tag: "pre", children: [node.value] }];
      case "list":
        return [{ tag: node.ordered ? "ol" : "ul", start: node.start ?? undefined, children: below(node) }];
      case "table":
        return [table(node)];
      case "link":
        return link(node, node.url, below(node));
      case "linkReference":
        return link(node, definitions.get(node.identifier) ?? "", below(node));
      // Showing an image would fetch it.
      case "image":
        return link(node, node.url, [node.alt || node.url]);
      case "definition":
        return WEB_LINK.test(node.url) ? [] : [sourceOf(markdown, node)];
      // Docs are cut at the higher headings, so one that turns up inside a section was typed as text.
      case "heading":
        return [
          node.depth > 2 ? { tag: "h3", children: below(node) } : { tag: "p", children: [sourceOf(markdown, node)] },
        ];
      default:
        return [sourceOf(markdown, node)];
    }
  }

  return below(tree).map((block) => (typeof block === "string" ? { tag: "p", children: [block] } : block));
}
