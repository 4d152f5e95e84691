import { unique } from "../../platform/order.js";
import { nameOf, normalisePath } from "../../platform/paths.js";
import { NOT_IN_FORCE } from "../decision-status.js";
import { factId } from "../fact-id.js";
import type { Decision, FactScope } from "../model.js";
import { normaliseSymbol } from "../scope.js";
import { headingText, isPlaceholder, sectionsOf, textOf, type Document } from "../syntax/document.js";
import { refuseOutside } from "../syntax/fields.js";
import { endLine, startLine } from "../syntax/markdown.js";
import { statusIn } from "./stated-status.js";

const DATE = /\d{4}-\d{2}-\d{2}/;

function standing(written: string | undefined): Pick<Decision, "status" | "active"> {
  const status = written?.toLowerCase() ?? "accepted";
  return { status, active: !NOT_IN_FORCE.test(status) };
}

function decisionId(path: string): string {
  return nameOf(path).replace(/\.md$/i, "");
}

function scopeIn({ front, path }: Document): FactScope {
  const paths = front.items("applies_to").map(({ text, line }) => ({ text: normalisePath(text), line }));
  refuseOutside(paths, path);
  return {
    appliesTo: unique(paths.map(({ text }) => text)),
    symbols: front.list("symbols").map(normaliseSymbol),
    when: front.label("when"),
    source: front.label("source"),
  };
}

/** A file of `decisions/`. */
export function parseDecision(doc: Document): Decision {
  const { front, path, tree } = doc;
  const id = decisionId(path).normalize("NFC");
  const heading = tree.children.filter((node) => node.type === "heading").find((node) => node.depth === 1);
  const modules = [...front.list("modules"), ...front.list("module")];
  const text = textOf(
    doc,
    tree.children.filter((node) => node !== heading),
  );
  return {
    id,
    title: heading ? headingText(heading) : (front.label("title") ?? id),
    text,
    path,
    line: heading ? startLine(heading) : 1,
    endLine: endLine(tree),
    date: DATE.exec(front.label("date") ?? id)?.[0],
    ...standing(front.text("status") ?? statusIn(text)),
    modules,
    wholeProject: modules.length === 0,
    supersedes: front.list("supersedes").map(decisionId),
    ...scopeIn(doc),
  };
}

/** The `##` sections of DECISIONS.md. Their modules are filled in once all the ids are known. */
export function parseDecisionLog(doc: Document): Decision[] {
  const sections = sectionsOf(doc).filter(({ depth, heading }) => depth === 2 && !isPlaceholder(heading));
  return sections.map(({ heading, text, line, endLine }) => ({
    id: factId(heading),
    title: heading,
    text,
    path: doc.path,
    line,
    endLine,
    date: DATE.exec(heading)?.[0],
    ...standing(statusIn(text)),
    modules: [],
    wholeProject: false,
    supersedes: [],
    appliesTo: [],
    symbols: [],
  }));
}
