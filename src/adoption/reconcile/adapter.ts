import type { RootContent } from "mdast";
import type { Context } from "../../context/model.js";
import { headingText, type Document } from "../../context/syntax/document.js";
import { FieldReader } from "../../context/syntax/fields.js";
import { splitFrontMatter } from "../../context/syntax/front-matter.js";
import { parseMarkdown, sourceOf, startLine } from "../../context/syntax/markdown.js";
import { buildOwnership } from "../../graph/ownership.js";
import type { Change } from "../../inbox/change.js";
import { unique } from "../../platform/order.js";
import { oneLine } from "../../platform/text.js";

/** Someone else's file. Its front matter is only searched: Cursor's is often not valid YAML. */
export interface ForeignDoc extends Document {
  header: string;
}

export interface Finding {
  change: Change;
  line: number;
  /** The last line to quote. Without it, nothing is quoted. */
  endLine?: number;
  confidence?: number;
}

/** What was read, and is for a person to look at. */
export interface Withheld {
  line: number;
  reason: string;
}

export interface Reading {
  root: string;
  context: Context;
  /** The rule file that imports this one, directly or not, and so says where it holds. */
  importer?: ForeignDoc;
}

/** Reads the memory that a project keeps in another tool's files. */
export interface Adapter {
  /** What is read when no `--from` is given: a folder, or the project's files that match. */
  usual: string | RegExp;
  /** The files that it can read. */
  formats: RegExp;
  /** Rewrites a file as plain Markdown, line for line. */
  asMarkdown?(text: string, path: string): string;
  /** The paths that a file brings in. */
  imports?(doc: ForeignDoc): string[];
  read(doc: ForeignDoc, reading: Reading): (Finding | Withheld)[];
  /** The most findings to keep, over all files. */
  limit?: number;
}

export function parseForeignDoc(
  adapter: Pick<Adapter, "asMarkdown">,
  saved: string,
  path: string,
  options: { inline?: boolean } = {},
): ForeignDoc {
  // Text pasted from a web page has no-break spaces, after which Markdown sees no list or heading.
  const text = saved.replaceAll("\u00a0", " ");
  const header = text.slice(0, splitFrontMatter(text, path)?.bodyStart ?? 0);
  const written = header.replace(/[^\n]/g, "") + text.slice(header.length);
  const body = adapter.asMarkdown?.(written, path) ?? written;
  const front = new FieldReader(new Map<string, never>(), path);
  return { path, header, front, body, tree: parseMarkdown(body, path, options), legacyEvidence: [] };
}

export function frontField({ header }: ForeignDoc, key: string): string | undefined {
  const value = new RegExp(`^${key}:[ \\t]*(.*(?:\\n(?:[ \\t]+\\S|- |\\]).*)*)`, "im").exec(header)?.[1];
  return value?.trim().replace(/^(["'])([^"']*)\1$/, "$2") || undefined;
}

export interface Passage {
  text: string;
  line: number;
  isCode: boolean;
  isItem: boolean;
  /** The nearest heading above it. */
  heading: string;
}

/** Each paragraph, list item and code block. An item that ends in a colon keeps the items below it. */
export function passagesOf({ body, tree }: ForeignDoc): Passage[] {
  const passages: Passage[] = [];
  let heading = "";
  const visit = (node: RootContent, isItem: boolean): void => {
    const add = (text: string): void =>
      void passages.push({ text, line: startLine(node), isCode: node.type === "code", isItem, heading });
    if (node.type === "heading") heading = headingText(node);
    else if (node.type === "code") add(node.value);
    else if (node.type === "paragraph") add(oneLine(sourceOf(body, node).replace(/^\s*>|^\[[ x]\] /gm, "")));
    else if (node.type === "list") node.children.forEach((item) => visit(item, true));
    else if (node.type === "listItem" || node.type === "blockquote") {
      const [lead, list, ...rest] = node.children;
      const leadText = lead ? oneLine(sourceOf(body, lead)) : "";
      if (list?.type !== "list" || rest.length > 0 || !/:\**$/.test(leadText))
        node.children.forEach((child) => visit(child, isItem));
      else
        add(
          `${leadText} ${list.children.map((item) => oneLine(sourceOf(body, item)).replace(/^\S+ /, "")).join("; ")}`,
        );
    }
  };
  for (const node of tree.children) visit(node, false);
  return passages;
}

/** The modules that a text names: by a path that one owns, or by its id in backticks or beside the word "module". */
export function modulesNamedIn(text: string, { modules }: Context): string[] {
  const ownership = buildOwnership(modules.filter(({ paths }) => !paths.includes(".")));
  const paths = text.match(/(?<![\w:/])[\w@.()[\]-]{1,255}(?:\/[\w@.()[\]*-]+)+/g) ?? [];
  const lower = ` ${text.toLowerCase()}`;
  const named = modules.filter(({ id }) =>
    [`\`${id}\``, ` ${id} module`, `module ${id} `, `${id} 模块`].some((form) => lower.includes(form.toLowerCase())),
  );
  return unique([
    ...paths.flatMap((path) => ownership.ownerOf(path.replace(/^\(|[.)]+$/g, "")) ?? []),
    ...named.map(({ id }) => id),
  ]);
}

/** The module that a text is about, if it names just one. */
export function soleModule(text: string, context: Context): string | undefined {
  const [first, second] = modulesNamedIn(text, context);
  return second === undefined ? first : undefined;
}

const RUNNER =
  /^(npm|pnpm|yarn|bun|npx|deno|make|just|cargo|go|uv|tox|pytest|ruff|mypy|mvn|gradle|\.\/gradlew|dotnet)\b/;
const CHECKS = /\b(test|lint|type-?check|tsc|build|check|vet|clippy|pytest|mypy|tox|vitest|jest)\b/;
/** A slot for the reader to fill, or a command that never ends or that changes files. */
const NOT_RUNNABLE = /[<[{]\w|\.\.\.|path\/to|\b(watch|dev|fix|write|update|install|add)\b/;

/** The commands in a passage that check the project. */
export function checkCommandsIn({ text, isCode }: Pick<Passage, "text" | "isCode">): string[] {
  const commands = isCode ? text.split("\n") : [...text.matchAll(/`([^`]+)`/g)].map(([, code = ""]) => code);
  return commands
    .map((command) => command.replace(/^\s*\$ |\s#.*$/g, "").trim())
    .filter((command) => RUNNER.test(command) && CHECKS.test(command) && !NOT_RUNNABLE.test(command));
}
