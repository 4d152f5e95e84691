import { codeSpan, tableCell } from "../context/syntax/escape.js";
import { BLOCK_END, BLOCK_START, findManagedBlock } from "../context/syntax/managed-block.js";
import { buildOwnership } from "../graph/ownership.js";
import { groupBy, sortedBy } from "../platform/order.js";
import { plural } from "../platform/text.js";
import type { Mapped } from "./mapped.js";

/** The map as it would be with every waiting module and path accepted. Source files are counted without tests. */
export interface MapSummary {
  modules: { id: string; paths: string[]; sourceFiles: number; proposed: boolean }[];
  sourceFiles: number;
  owned: number;
}

export const NEXT_STEPS: [command: string, effect: string][] = [
  ["cmap inbox review", "the map on one screen, then the drafted facts, best first"],
  ["cmap inbox accept --all", "or take the map unseen, and leave the facts for later"],
  ["cmap install --host both", "then let Claude Code and Codex use the map"],
];

export function summarise(mapped: Mapped[], sources: string[]): MapSummary {
  const ownership = buildOwnership(mapped);
  const held = groupBy(sources, (file) => ownership.ownerOf(file));
  const modules = sortedBy(mapped, ({ id }) => id).map(({ id, paths, docPath }) => ({
    id,
    paths,
    sourceFiles: held.get(id)?.length ?? 0,
    proposed: docPath === undefined,
  }));
  return { modules, sourceFiles: sources.length, owned: sources.length - (held.get(undefined)?.length ?? 0) };
}

export function headline({ modules, sourceFiles, owned }: MapSummary): string {
  if (sourceFiles === 0 && modules.length === 0) return "There is no source code here to draft modules from.";
  const proposed = modules.filter((module) => module.proposed).length;
  const share = proposed > 0 && proposed < modules.length ? ` (${proposed} proposed)` : "";
  const verb = proposed > 0 ? "would own" : modules.length === 1 ? "owns" : "own";
  return `${plural(modules.length, "module")}${share} ${verb} ${owned} of ${plural(sourceFiles, "source file")}.`;
}

/** A module's leading path, and how many more it has. */
export function firstPath([first, ...more]: string[], show = (path: string): string => path): string {
  return first === undefined ? "" : show(first) + (more.length > 0 ? ` +${more.length}` : "");
}

/** The text of ADOPTION.md with cmap's block brought up to date. Whatever else it says stays. */
export function withSummary(text: string, path: string, summary: MapSummary): string {
  const rows = summary.modules.map(({ id, paths, sourceFiles }) =>
    [codeSpan(id), firstPath(paths, codeSpan), String(sourceFiles)].map(tableCell).join(" | "),
  );
  const block = [
    BLOCK_START,
    `${headline(summary)} This is the draft as \`cmap adopt\` left it; MAP.md has what was accepted.`,
    ["Module | Paths | Source files", "--- | --- | ---", ...rows].map((row) => `| ${row} |`).join("\n"),
    NEXT_STEPS.map(([command, effect]) => `- \`${command}\`: ${effect}`).join("\n"),
    "Last, add what code cannot say: each module's purpose, constraints and traps. `cmap propose --agent` asks your agent.",
    BLOCK_END,
  ].join("\n\n");
  const place = findManagedBlock(text, path);
  if (place) return text.slice(0, place.start) + block + text.slice(place.end);
  return `${text.trimEnd() || "# Adoption"}\n\n${block}\n`;
}
