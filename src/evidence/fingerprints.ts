// Fingerprints of the files as they are now. They are cached, so a warm run loads no parser.
import { isUtf8 } from "node:buffer";
import { bareName } from "../languages/bare-name.js";
import type { Holding, Outline, Surface, SymbolFingerprint } from "../languages/fingerprint.js";
import { fingerprintsOf, methodFor } from "../languages/versions.js";
import { FileCache } from "../platform/file-cache.js";
import { readSource } from "../platform/files.js";
import { decodeText, hasBom } from "../platform/text.js";

/** Characters of source whose syntax trees are kept, at about 30 bytes each. */
const MOST_HELD = 2_000_000;

/** Review records hold fingerprints of a file that is not UTF-8 by its bytes, one to a character, so that each counts. */
export function fingerprintedText(bytes: Buffer): string {
  return decodeText(isUtf8(bytes) || hasBom(bytes) ? bytes : Buffer.from(bytes.toString("latin1")));
}

/** Where a method takes `recorded`, its answer can be compared with that fingerprint. */
export class Fingerprints extends FileCache {
  private readonly outlines = new Map<string, Outline>();
  private held = 0;

  constructor(root: string) {
    super(root, "fingerprints", fingerprintedText);
  }

  /** Undefined for a file that is gone, unreadable or past the size limit. */
  surface(path: string, recorded?: string): Promise<Surface | undefined> {
    const question = methodFor(path, recorded).tag;
    return this.ofFile(path, question, async () => (await this.outline(path, recorded)).surface());
  }

  /** The declarations in a file of the last part of a symbol's name, and how often that is otherwise bound. */
  async use(
    path: string,
    symbol: string,
    recorded?: string,
  ): Promise<{ declared: SymbolFingerprint[]; bound: number }> {
    const name = bareName(symbol);
    const use = await this.ofFile(path, `${methodFor(path, recorded).tag} ${name}`, async () => {
      const outline = readSource(this.root, path, fingerprintedText)?.includes(name)
        ? await this.outline(path, recorded)
        : undefined;
      return outline ? { declared: outline.symbols(name), bound: outline.bindings(name) } : null;
    });
    return use ?? { declared: [], bound: 0 };
  }

  /** The file's constants that a declaration reads itself. */
  async constants(path: string, symbol: string, overload?: string): Promise<string[]> {
    const question = `constants ${symbol} ${overload}`;
    return (
      (await this.ofFile(path, question, async () => (await this.outline(path)).constants(symbol, overload))) ?? []
    );
  }

  async holdings(path: string, word: string, recorded?: string): Promise<Holding[]> {
    const question = `${methodFor(path, recorded).tag}holds ${word}`;
    return (await this.ofFile(path, question, async () => (await this.outline(path, recorded)).holdings(word))) ?? [];
  }

  private async outline(path: string, recorded?: string): Promise<Outline> {
    const key = methodFor(path, recorded).tag + path;
    const known = this.outlines.get(key);
    if (known) return known;
    const text = readSource(this.root, path, fingerprintedText) ?? "";
    if ((this.held += text.length) > MOST_HELD) {
      this.outlines.clear();
      this.held = text.length;
    }
    const outline = await fingerprintsOf(path, text, recorded);
    this.outlines.set(key, outline);
    return outline;
  }
}
