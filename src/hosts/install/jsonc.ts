// Edits of JSON with comments that touch nothing else, where removing what was added gives the old text back.
// jsonc-parser's own `modify` lays out the neighbours of an edit again.
import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type JSONPath,
  type Node,
  type ParseError,
} from "jsonc-parser";
import { CmapError } from "../../platform/errors.js";
import { tooDeep } from "../../platform/limits.js";
import { lineAt, splice } from "../../platform/text.js";

const FIX = "Correct the file and run the command again; cmap has left it as it was.";

const endOf = (node: Node): number => node.offset + node.length;

export class Settings {
  private tree: Node;

  constructor(
    public text: string,
    private readonly path: string,
  ) {
    if (!text.trim()) this.text = "{}\n";
    this.tree = this.parse();
  }

  private refuse(message: string, offset: number): CmapError {
    return new CmapError({ code: "bad-settings", message, path: this.path, line: lineAt(this.text, offset), fix: FIX });
  }

  private parse(): Node {
    const errors: ParseError[] = [];
    let tree: Node | undefined;
    try {
      tree = parseTree(this.text, errors, { allowTrailingComma: true });
    } catch {
      throw tooDeep(this.path);
    }
    const [error] = errors;
    if (error) throw this.refuse(`This is not valid JSON (${printParseErrorCode(error.error)}).`, error.offset);
    if (tree?.type !== "object") throw this.refuse("This should be a JSON object.", 0);
    return tree;
  }

  private change(text: string): void {
    this.text = text;
    this.tree = this.parse();
  }

  /** Where the comma after `node` stands, if there is one. */
  private commaAfter(node: Node): number | undefined {
    const scanner = createScanner(this.text, true);
    scanner.setPosition(endOf(node));
    scanner.scan();
    return this.text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  }

  private indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
  }

  private append(container: Node, key: string | undefined, value: unknown): void {
    const { text } = this;
    const last = container.children?.at(-1);
    const close = endOf(container) - 1;
    const at = text.slice(0, close).trimEnd().length;
    const staysOnOneLine = last !== undefined && !text.slice(container.offset, close).includes("\n");
    const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    const outer = this.indentAt(container.offset);
    const inner = `\n${outer}${unit}`;
    const json = JSON.stringify(value, null, staysOnOneLine ? "" : unit).replaceAll("\n", inner);
    const entry = `${staysOnOneLine ? "" : inner}${key === undefined ? "" : `${JSON.stringify(key)}: `}${json}`;
    if (!last)
      return this.change(splice(text, at, at, entry + (text.slice(at, close).includes("\n") ? "" : `\n${outer}`)));
    if (this.commaAfter(last) !== undefined) return this.change(splice(text, at, at, `${entry},`));
    this.change(splice(splice(text, at, at, entry), endOf(last), endOf(last), ","));
  }

  get(location: JSONPath): unknown {
    const node = findNodeAtLocation(this.tree, location);
    return node && getNodeValue(node);
  }

  /** Adds a key, or with a last step of -1 an item at the end of a list. Makes what is missing on the way. */
  add(location: JSONPath, value: unknown): void {
    const above = location.slice(0, -1);
    const step = location.at(-1);
    const key = typeof step === "string" ? step : undefined;
    const container = findNodeAtLocation(this.tree, above);
    if (!container) return this.add(above, key === undefined ? [value] : { [key]: value });
    if (container.type !== (key === undefined ? "array" : "object")) {
      throw this.refuse(
        `"${above.join(".")}" should be ${key === undefined ? "a list" : "an object"}.`,
        container.offset,
      );
    }
    this.append(container, key, value);
  }

  replace(location: JSONPath, value: string): void {
    const node = findNodeAtLocation(this.tree, location);
    if (node) this.change(splice(this.text, node.offset, endOf(node), JSON.stringify(value)));
  }

  /** Removes a value, and then each container above it in which nothing is left, not even a comment. */
  remove(location: JSONPath): void {
    const value = findNodeAtLocation(this.tree, location);
    const node = value?.parent?.type === "property" ? value.parent : value;
    const siblings = node?.parent?.children;
    if (!node || !siblings) return;
    const previous = siblings[siblings.indexOf(node) - 1];
    const own = this.commaAfter(node);
    let text = own === undefined ? this.text : splice(this.text, own, own + 1);
    const start = text.slice(0, node.offset).trimEnd().length;
    // The line break before it is needed if it ends a comment and more follows on this line.
    const gap = text.slice(previous ? endOf(previous) : node.parent?.offset, start);
    const keepsBreak = /\/\/.*$/.test(gap) && !/^[ \t]*\n/.test(text.slice(endOf(node)));
    text = splice(text, keepsBreak ? node.offset : start, endOf(node));
    const before = own === undefined && previous ? this.commaAfter(previous) : undefined;
    this.change(before === undefined ? text : splice(text, before, before + 1));
    const above = location.slice(0, -1);
    const container = findNodeAtLocation(this.tree, above);
    if (above.length > 0 && container && !this.text.slice(container.offset + 1, endOf(container) - 1).trim())
      this.remove(above);
  }

  /** The text, or undefined if only the braces are left. */
  get remainder(): string | undefined {
    return /^\s*\{\s*\}\s*$/.test(this.text) ? undefined : this.text;
  }
}
