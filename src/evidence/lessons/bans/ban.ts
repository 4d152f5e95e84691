// An import that a linter's settings forbid.
import { normalisePath, parentOf } from "../../../platform/paths.js";
import { isRecord } from "../../../platform/record.js";

export interface Ban {
  /** The settings file. */
  path: string;
  /** The files, folders and globs that it holds for; none for the whole project. */
  from: string[];
  /** Those of them that it spares. */
  except: string[];
  /** What may not be imported, as the settings spell it. */
  banned: string[];
  /** The project's files, folders and globs that this means, where all of it is banned. */
  to: string[];
  /** Only these exports are banned. */
  names?: string[];
  allowsTypes?: boolean;
  message?: string;
}

export type Table = Record<string, unknown>;

/** Settings are other people's data, so each value is taken only if it has the shape that is asked for. */
export function tableOf(value: unknown): Table {
  return isRecord(value) ? value : {};
}

/** A list, flattened; or one value as a list. */
export function listOf(value: unknown): unknown[] {
  return value === undefined ? [] : ([value] as unknown[]).flat(5);
}

export function textsOf(value: unknown): string[] {
  return listOf(value).filter((item) => typeof item === "string");
}

/** `@shop/ui` for `@shop/ui/*`. */
export function withoutWildcard(name: string): string {
  return name.replace(/\/\*+$/, "");
}

/** Patterns as seen from the root, that are relative to a settings file. */
export function beside(path: string, patterns: string[]): string[] {
  return patterns.map((pattern) => normalisePath(`${parentOf(path)}/${pattern}`));
}

/** The folder of a settings file as a scope: none at the root. */
export function folderOf(path: string): string[] {
  return parentOf(path) === "." ? [] : [parentOf(path)];
}
