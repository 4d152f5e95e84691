import { checkVault, exportVault, locateNote, type KeptFile } from "../../export/obsidian/export.js";
import { pullVault } from "../../export/obsidian/pull.js";
import { clip, plural, shellQuote } from "../../platform/text.js";
import type { Handler } from "../handler.js";
import { listed, moduleNotFound, readOutcome } from "../outcome.js";
import { launch } from "./launch.js";

const MOST_LISTED = 20;

function flag(name: string, value?: string): string {
  return value === undefined ? "" : ` ${name} ${shellQuote(value)}`;
}

function keptLines(kept: KeptFile[], out?: string): string[] {
  const paths = (wanted: KeptFile["reason"]): string[] =>
    kept.flatMap(({ path, reason }) => (reason === wanted ? path : []));
  return [
    ...listed(`Kept, with edits to pull (cmap obsidian pull --write-inbox${flag("--from", out)})`, paths("edited")),
    ...listed("Kept, since cmap did not write what they hold (move them away to get new ones)", paths("foreign")),
  ];
}

export const obsidianExportCommand: Handler<"obsidian export"> = async (project, { out, check }) => {
  if (check) {
    const result = await checkVault(project, { out });
    if (result.upToDate) return { data: result, text: `${result.folder} is up to date.` };
    const { stale, kept } = result;
    const shown = stale.length > MOST_LISTED ? [plural(stale.length, "file")] : stale;
    const lines = [
      ...listed(`Missing or out of date (cmap obsidian export${flag("--out", out)})`, shown),
      ...keptLines(kept, out),
    ];
    return { data: result, text: lines.join("\n"), exitCode: 1 };
  }
  const result = await exportVault(project, { out });
  const { folder, written, removed, kept } = result;
  const done = `Wrote ${plural(written.length, "file")} in ${folder}${removed.length > 0 ? `, and removed ${removed.length}` : ""}.`;
  const head = written.length + removed.length + kept.length > 0 ? done : `${folder} is up to date.`;
  return { data: result, text: [head, ...keptLines(kept, out)].join("\n") };
};

export const obsidianOpenCommand: Handler<"obsidian open"> = (project, { module, out, vaultName }) =>
  locateNote(project, { module, out, vault: vaultName }).then(async (note) => {
    const warnings = note.exists ? await launch(note.uri) : ["The note is not written yet. Run: cmap obsidian export"];
    return { data: { found: true, ...note }, text: note.uri, warnings };
  }, moduleNotFound);

export const obsidianPullCommand: Handler<"obsidian pull"> = async (project, { from, writeInbox, dryRun }) => {
  const result = await pullVault(project, { from, writeInbox: writeInbox && !dryRun });
  const { edited, filed, unfiled } = result;
  const verb = result.dryRun ? "Would file" : "Filed";
  const lines = [
    edited.length > 0 ? `${plural(edited.length, "note")} edited.` : "No edits to pull.",
    ...listed(verb, filed, ({ id, module = "project", summary }) => `${id}  ${module}: ${clip(summary, 160)}`),
    ...listed("Not filed", unfiled, ({ reason, summary }) => `${reason}: ${summary}`),
  ];
  const next = result.dryRun
    ? edited.length > 0 && `Nothing was written. To pull: cmap obsidian pull --write-inbox${flag("--from", from)}`
    : filed.length > 0 && "Review them with: cmap inbox review";
  return readOutcome(result, lines.join("\n"), next ? [next] : []);
};
