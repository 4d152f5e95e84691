import { CmapError } from "../../platform/errors.js";
import { leavesRoot } from "../../platform/paths.js";
import type { Field, Fields } from "./yaml.js";

export interface Item {
  text: string;
  line: number;
}

/** Splits at commas, except inside a glob's braces. */
export function splitList(text: string): string[] {
  const items = text.match(/(?:\{[^{}\n]*\}|[^,，、\n])+/g) ?? [];
  return items.map((item) => item.trim()).filter(Boolean);
}

/** Refuses a normalised path that leaves the project. */
export function refuseOutside(paths: Item[], path: string): void {
  const outside = paths.find(({ text }) => leavesRoot(text));
  if (!outside) return;
  const [message, fix] = [`The path "${outside.text}" is outside the project.`, "Give it from the project's root."];
  throw new CmapError({ code: "outside-project", message, path, line: outside.line, fix });
}

export function isEmpty(field: Field): boolean {
  return field.kind === "text" && !field.quoted && /^(|~|null)$/.test(field.text);
}

/** Typed access to YAML fields, which refuses a value of the wrong shape with its line. */
export class FieldReader {
  constructor(
    readonly fields: Fields,
    private readonly path: string,
  ) {}

  wrong(key: string, line: number, expected: string): CmapError {
    const fix = `Make "${key}" ${expected}. A value that holds ": " or brackets needs quotes.`;
    return new CmapError({ code: "bad-field", message: `"${key}" must be ${expected}.`, path: this.path, line, fix });
  }

  text(key: string): string | undefined {
    const field = this.fields.get(key);
    if (!field || isEmpty(field)) return undefined;
    if (field.kind === "text") return field.text.trim().normalize("NFC") || undefined;
    throw this.wrong(key, field.line, "one value");
  }

  /** For a field that only describes: any shape will do, and a list reads as one line. */
  label(key: string): string | undefined {
    const field = this.fields.get(key);
    if (field?.kind === "list")
      return field.items.flatMap((item) => (item.kind === "text" ? [item.text] : [])).join(", ");
    return field?.kind === "text" ? this.text(key) : undefined;
  }

  /** A list, one value, or values between commas. With `words`, a bare `null` is a word like any other. */
  items(key: string, { words = false } = {}): Item[] {
    const field = this.fields.get(key);
    if (!field) return [];
    return (field.kind === "list" ? field.items : [field]).flatMap((item) => {
      if (item.kind !== "text") throw this.wrong(key, item.line, "a list of plain values");
      if (isEmpty(item) && !(words && item.text === "null")) return [];
      const texts = item === field && !item.quoted ? splitList(item.text) : [item.text.trim()];
      return texts.filter(Boolean).map((text) => ({ text: text.normalize("NFC"), line: item.line }));
    });
  }

  list(key: string, options?: { words: boolean }): string[] {
    return [...new Set(this.items(key, options).map((item) => item.text))];
  }

  map(key: string): FieldReader {
    const field = this.fields.get(key);
    if (field?.kind === "map") return new FieldReader(field.entries, this.path);
    if (!field || isEmpty(field) || (field.kind === "list" && field.items.length === 0))
      return new FieldReader(new Map(), this.path);
    throw this.wrong(key, field.line, "a set of `key: value` lines");
  }

  isMap(key: string): boolean {
    return this.fields.get(key)?.kind === "map";
  }

  lineOf(key: string): number {
    return this.fields.get(key)?.line ?? 1;
  }
}
