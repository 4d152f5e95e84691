// The text of each note.
import { stringify } from "yaml";
import { moduleNote, noteName } from "../../briefing/obsidian-link.js";
import { slugOf } from "../../context/layout.js";
import { decisionsOn } from "../../context/lookup.js";
import type { Context, Decision, Fact, ModuleDoc } from "../../context/model.js";
import { scopeWords } from "../../context/scope.js";
import { escapeBlock, listItem } from "../../context/syntax/escape.js";
import type { Edge } from "../../graph/edges.js";
import { groupBy } from "../../platform/order.js";
import { clip, oneLine } from "../../platform/text.js";

export const INDEX_NOTE = "Index.md";
export const CANVAS = "Map.canvas";
/** Below it stands the module's own doc. cmap 0.2 used the same heading. */
export const SOURCE_HEADING = "Source Module Doc";
export const MODULE_PROPERTY = "cmap_module";

/** Properties that are not relations, whatever a doc calls its own. */
export const PLAIN_PROPERTIES = [MODULE_PROPERTY, "aliases", "tags", "paths", "source", "layer", "risk", "status"];

function link(note: string, label: string): string {
  return `[[${note}|${oneLine(label.replace(/[[\]|<>]/g, " "))}]]`;
}

function moduleLink(id: string): string {
  return link(moduleNote(id), id);
}

export function decisionNote({ id }: Decision): string {
  return `decisions/${noteName(id)}`;
}

function decisionItem(decision: Decision): string {
  return `- ${link(decisionNote(decision), decision.title)}`;
}

function factItem(fact: Fact): string {
  return listItem(fact.text + scopeWords(fact));
}

function section<T>(heading: string, items: T[], show: (item: T) => string = String): string {
  return items.length > 0 ? `## ${heading}\n\n${items.map((item) => show(item)).join("\n")}` : "";
}

function inline(text: string): string {
  return escapeBlock(oneLine(text));
}

function note(properties: Record<string, string | string[] | undefined>, blocks: string[]): string {
  const filled = Object.entries(properties).filter(([, value]) => value?.length);
  // YAML 1.1 quotes `no` and `on`, which some readers would take for booleans.
  const yaml = stringify(Object.fromEntries(filled), { lineWidth: 0, version: "1.1" });
  return `---\n${yaml}---\n${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** `body` is the module's doc without its front matter, and `incoming` what other docs state about it. */
export function moduleNoteText(context: Context, module: ModuleDoc, body: string, incoming: Edge[]): string {
  const { id, name, aliases, paths, docPath, layer, risk, status, relations } = module;
  const linked = [...groupBy(relations, ({ type }) => type)]
    .filter(([type]) => !PLAIN_PROPERTIES.includes(type))
    .map(([type, same]): [string, string[]] => [type, same.map(({ target }) => moduleLink(target))]);
  const tags = ["cmap/module", ...module.tags.map((tag) => slugOf(tag)).filter((tag) => /\D/.test(tag))];
  const reason = (why?: string): string => (why ? `: ${inline(why)}` : "");
  const properties = { [MODULE_PROPERTY]: id, aliases, tags, paths, layer, risk, status, source: docPath };
  return note({ ...properties, ...Object.fromEntries(linked) }, [
    `# ${inline(name)}`,
    "> [!info] Edit the properties, or the doc below. `cmap obsidian pull` turns your edits into candidates for review.",
    section("Relations", [
      ...relations.map(({ type, target, why }) => `- ${inline(type)} ${moduleLink(target)}${reason(why)}`),
      ...incoming.map(({ from, type, why }) => `- ${moduleLink(from)} ${inline(type)} this module${reason(why)}`),
    ]),
    section("Decisions", decisionsOn(context, [id]).map(decisionItem)),
    `## ${SOURCE_HEADING}`,
    body,
  ]);
}

export function decisionNoteText(context: Context, decision: Decision): string {
  const { title, text, date, status, modules, appliesTo, symbols, when, path, supersededBy } = decision;
  const successor = context.decisions.find(({ id }) => id === supersededBy);
  const properties = {
    tags: ["cmap/decision"],
    date,
    status: successor ? "superseded" : status,
    superseded_by: successor && link(decisionNote(successor), successor.title),
    modules: modules.map(moduleLink),
    applies_to: appliesTo,
    symbols,
    when,
    source: path,
  };
  // Escaping would spoil fences and subheadings, so it is kept for text that could be read as HTML.
  const hasTag = /<[a-z/!]/i.test(text.replace(/```[^]*?```|`[^`\n]+`/g, ""));
  return note(properties, [`# ${inline(title)}`, hasTag ? escapeBlock(text) : text]);
}

export function indexNoteText(context: Context): string {
  const { name = "Project", oneLiner, modules, constraints, traps, decisions } = context;
  const inForce = decisions.filter(({ active }) => active);
  return note({ tags: ["cmap/index"] }, [
    `# ${inline(name)}`,
    escapeBlock(oneLiner),
    link(CANVAS, "The map of modules"),
    section("Constraints", constraints, factItem),
    section("Traps", traps, factItem),
    section(
      "Modules",
      modules,
      ({ id, purpose }) => `- ${moduleLink(id)}${purpose && `: ${inline(clip(purpose, 160))}`}`,
    ),
    section("Decisions", inForce.reverse(), decisionItem),
  ]);
}
