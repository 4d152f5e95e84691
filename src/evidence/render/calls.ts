import { qualifiedName } from "../../languages/model.js";
import { groupBy } from "../../platform/order.js";
import { indent, plural } from "../../platform/text.js";
import { labelOf, type SymbolRow } from "../queries/answer.js";
import type { CallersResult, Site } from "../queries/callers.js";
import type { CallsResult, PathResult } from "../queries/calls.js";
import type { ImpactResult } from "../queries/impact.js";
import { testLines } from "./files.js";
import { listLine, owner, page, type Line } from "./lines.js";

const EXPORTED = "It is exported, so a framework or code outside the project may call it.";

function subject(symbol: SymbolRow): string {
  return `${qualifiedName(symbol)} (${symbol.path}:${symbol.line})${owner(symbol)}`;
}

function siteText({ name, depth, via, text }: Site): string {
  const notes = [depth > 1 && `depth ${depth}`, via && `via ${via}`].filter(Boolean).join(", ");
  return `${name === "(top level)" ? "" : `in ${name}  `}${notes && `(${notes})  `}${text}`;
}

/** A file's path is written once, above its lines. */
function siteLines(sites: Site[]): string[] {
  return [...groupBy(sites, (site) => `${site.depth} ${site.path}`).values()].flatMap(([first, ...more]) =>
    more.length === 0
      ? `${first.path}:${first.line}${owner(first)}  ${siteText(first)}`
      : [first.path + owner(first), ...indent([first, ...more].map((site) => `${site.line}  ${siteText(site)}`))],
  );
}

function section<Row>(title: string, rows: Row[], total: number, lines: (rows: Row[]) => string[]): Line[] {
  const count = rows.length < total ? `${rows.length} of ${total}` : total;
  return total === 0 ? [] : [`${title} (${count}):`, ...indent(lines(rows))];
}

export function renderCallers(result: CallersResult): string {
  const { symbol, callers, unconfirmed, references, counts } = result;
  const used = counts.unconfirmed + counts.references > 0 ? ", but it may be in use:" : "";
  return page(result, [
    ...section(`callers of ${subject(symbol)}`, callers, counts.callers, siteLines),
    counts.callers === 0 && `No call of ${subject(symbol)}${used}`,
    ...section("unconfirmed, as they may call another of this name", unconfirmed, counts.unconfirmed, siteLines),
    ...section("other references", references, counts.references, siteLines),
    listLine("imported by", result.importedBy, counts.importedBy),
    counts.callers === 0 && symbol.exported && EXPORTED,
  ]);
}

export function renderCalls(result: CallsResult): string {
  const { symbol, calls, total } = result;
  const lines = calls.map((callee) => {
    const from =
      callee.depth > 1 ? `depth ${callee.depth}, from ${callee.from}` : `line ${callee.callLines.join(", ")}`;
    return `${callee.path}:${callee.line}  ${labelOf(callee)}  (${from}${callee.unconfirmed ? "; unconfirmed" : ""})${owner(callee)}`;
  });
  const what = total > 0 ? `${plural(total, "declaration")}:` : "nothing that the project declares.";
  return page(result, [`${subject(symbol)} calls ${what}`, ...indent(lines)], calls.length);
}

export function renderPath(result: PathResult): string {
  const { from, to, steps, total } = result;
  if (total === 0) {
    const caveat =
      "Callbacks, events and calls by a computed name are not followed; `cmap code impact` follows callbacks.";
    return page(result, [`No chain of calls leads from ${subject(from)} to ${subject(to)}`, caveat]);
  }
  const lines = steps.map((step) => `${step.path}:${step.line}  ${step.name} → ${step.via}${owner(step)}`);
  return page(
    result,
    [`${plural(total, "call")} from ${subject(from)} to ${subject(to)}:`, ...indent(lines)],
    steps.length,
  );
}

export function renderImpact(result: ImpactResult): string {
  const { symbol, callers, tests, counts, command } = result;
  const title = symbol ? subject(symbol) : result.path + owner(result);
  const none =
    result.warnings.length > 0 ? "The code that cmap could follow has no use of" : "Nothing in the project uses";
  if (result.total === 0) return page(result, [`${none} ${title}`, symbol?.exported && EXPORTED]);
  return page(result, [
    `impact of ${title}`,
    ...section(symbol ? "uses, at any depth" : "calls from other files", callers, counts.callers, siteLines),
    listLine(
      "files",
      result.files.map((file) => file.path),
      counts.files,
    ),
    listLine("modules", result.modules),
    ...section("tests", tests, counts.tests, testLines),
    counts.tests === 0 && "No test reaches it.",
    command && `run${tests.length < counts.tests ? ` these ${tests.length}` : ""}: ${command}`,
  ]);
}
