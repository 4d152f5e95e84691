import { qualifiedName, type Declaration, type FileTraits } from "../../languages/model.js";
import { indexedLanguages } from "../../languages/registry.js";
import { CmapError } from "../../platform/errors.js";
import { readText } from "../../platform/files.js";
import { projectPath, type Project } from "../../platform/project.js";
import { redact } from "../../platform/redact.js";
import { clip } from "../../platform/text.js";
import { cut, openQuery, requireFile, totals, unreadWarnings } from "./answer.js";
import type { Answer, Bounded, Located } from "./answer.js";
import { headingsOf, isMarkdown } from "./headings.js";

export interface OutlineItem {
  name: string;
  kind: Declaration["kind"] | "heading";
  kindName?: Declaration["kindName"];
  /** 1 at the top of the file. */
  depth: number;
  line: number;
  endLine: number;
  container?: string;
  exported?: boolean;
  /** A function's parameters, as written. */
  signature?: string;
}

export interface OutlineResult extends Answer, Located {
  directive?: FileTraits["directive"];
  /** In file order. Past the limit, inner items go first, so that the whole file is still covered. */
  items: OutlineItem[];
}

function signatureOf(text: string, { kind, offset, endOffset }: Declaration): string | undefined {
  if (kind !== "function" && kind !== "method" && kind !== "constructor") return undefined;
  const head = text.slice(offset, Math.min(endOffset, offset + 600));
  const open = head.search(/(?<!\b(memo|forwardRef|useCallback|debounce|throttle))\(/);
  let nesting = 0;
  for (let at = open; at >= 0 && at < head.length; at++) {
    nesting += head[at] === "(" ? 1 : head[at] === ")" ? -1 : 0;
    if (nesting === 0) return `(${clip(redact(head.slice(open + 1, at)), 60).replace(/,$/, "")})`;
  }
  return undefined;
}

/** The declarations of a source file, or the headings of a Markdown file, each with its range of lines. */
export async function outlineOf(project: Project, file: string, { limit = 60 }: Bounded = {}): Promise<OutlineResult> {
  const query = await openQuery(project);
  const isMemory =
    /(^|\/)\.context\/.*\.md$/.test(file) && readText(`${project.root}/${projectPath(project, file)}`) !== undefined;
  const path = isMemory ? projectPath(project, file) : requireFile(query, file);
  const indexed = query.index.files.get(path);
  let items: OutlineItem[];
  if (indexed) {
    const text = indexed.declarations.length > 0 ? (readText(`${project.root}/${path}`) ?? "") : "";
    const depths = new Map<string | undefined, number>();
    items = indexed.declarations.map((declaration) => {
      const { name, kind, kindName, container, exported, line, endLine } = declaration;
      const depth = (depths.get(container) ?? 0) + 1;
      depths.set(qualifiedName(declaration), depth);
      return {
        name,
        kind,
        kindName,
        depth,
        container,
        exported,
        line,
        endLine,
        signature: signatureOf(text, declaration),
      };
    });
  } else if (isMarkdown(path)) {
    items = (await headingsOf(project.root, path)).map((heading) => ({ kind: "heading", ...heading }));
  } else {
    const fix = `Name a Markdown, ${indexedLanguages("or")} file.`;
    throw new CmapError({ code: "unsupported-file", message: "This kind of file has no outline.", path, fix });
  }
  const weight = (item: OutlineItem): number => item.depth + (item.kind === "property" ? 1.5 : 0);
  const kept = new Set(
    cut(
      items.toSorted((a, b) => weight(a) - weight(b)),
      limit,
    ),
  );
  return {
    ...query.locate(path),
    directive: indexed?.traits.directive,
    items: items.filter((item) => kept.has(item)),
    ...totals(
      items.length,
      limit,
      unreadWarnings(query.index, (other) => other === path),
    ),
  };
}
