import { yamlScalar, type Source, addToList, setField } from "../../context/edit/front-matter.js";
import { factId, normaliseFact } from "../../context/fact-id.js";
import { PATHS, slugOf } from "../../context/layout.js";
import { requireModule } from "../../context/lookup.js";
import type { Decision } from "../../context/model.js";
import { isScoped, widened } from "../../context/scope.js";
import { escapeBlock } from "../../context/syntax/escape.js";
import type { CanonicalDraft } from "../../context/writer/canonical.js";
import { buildOwnership } from "../../graph/ownership.js";
import { clip } from "../../platform/text.js";
import type { ChangeOf } from "../change.js";
import { atHome } from "../home.js";
import { contextAround, type Target } from "../kinds/kind.js";
import { noLongerFits, editDoc } from "./doc.js";

/** A heading reads back without Markdown, so it is given none. */
function titleOf({ title, text }: ChangeOf<"decision">): string {
  const sentence = title ?? /^.*?(?:[.!?](?=\s+\p{Lu})|[。！？]|$)/mu.exec(text)?.[0] ?? text;
  return clip(sentence.replace(/[`\\]/g, "").replace(/(^|\s)#+\s*$/, ""), 120) || "Decision";
}

/** Named after its module and title, and after its text where those could be another branch's too. */
function pathOf(draft: CanonicalDraft, change: ChangeOf<"decision">, date: string): string {
  const words = slugOf(titleOf(change), 200);
  const module = slugOf(change.modules?.[0] ?? "");
  const whole = `-${words}-`.includes(`-${module}-`) ? words : slugOf(`${module} ${words}`, 200);
  const slug = slugOf(whole, 50);
  const plain = `${PATHS.decisions}/${date}-${slug}.md`;
  if (slug && slug === whole && !draft.exists(plain)) return plain;
  const stem = `${PATHS.decisions}/${[date, slug, factId(change.text).slice(0, 4)].filter(Boolean).join("-")}`;
  for (let copy = 1; ; copy++) {
    const file = copy === 1 ? `${stem}.md` : `${stem}-${copy}.md`;
    if (!draft.exists(file)) return file;
  }
}

/** Whether a scoped decision in force says the same, of other places. */
function isTwin(known: Decision, change: ChangeOf<"decision">): boolean {
  const wordings = [known.title, known.text, `${known.title} ${known.text}`].map(normaliseFact);
  return known.active && isScoped(known) && isScoped(change) && wordings.includes(normaliseFact(change.text));
}

function widen(draft: CanonicalDraft, known: Decision, change: ChangeOf<"decision">): void {
  const { when } = widened(known, change);
  const add =
    (key: string, had: string[], items: string[] = []) =>
    (source: Source): string =>
      addToList(
        source,
        [key],
        items.filter((item) => !had.includes(item)),
        { flow: true },
      );
  editDoc(
    draft,
    known.path,
    add("applies_to", known.appliesTo, change.appliesTo),
    add("symbols", known.symbols, change.symbols),
    add("modules", known.modules, known.wholeProject ? [] : change.modules),
    (source) => (when && when !== known.when ? setField(source, ["when"], when) : source.text),
  );
}

/** Writes a decision's own file. One that it supersedes stays as it is, and the store reads it as out of force. */
export async function addDecision(at: Target, given: ChangeOf<"decision">): Promise<void> {
  const { draft } = at;
  const { context } = at.store;
  // Only the decisions are read again: that model lacks the modules which this same review has added.
  const { decisions } = given.supersedes?.length || isScoped(given) ? await contextAround(at) : context;
  const change = atHome(given, buildOwnership(context.modules));
  const twin = change.supersedes?.length ? undefined : decisions.find((known) => isTwin(known, change));
  if (twin) return widen(draft, twin, change);
  const { text, supersedes = [], date = new Date().toISOString().slice(0, 10) } = change;
  const unknown = supersedes.find((id) => !decisions.some((decision) => decision.id === id));
  if (unknown) throw noLongerFits(`It supersedes "${unknown}", and no decision is called that.`);
  const taken = decisions.find(({ id, supersededBy }) => supersedes.includes(id) && supersededBy);
  if (taken) throw noLongerFits(`"${taken.supersededBy}" has superseded "${taken.id}" since.`, { path: taken.path });
  const modules = (change.modules ?? []).map((id) => requireModule(context, id).id);
  const list = (key: string, items: string[]): string[] =>
    items.length > 0 ? [`${key}: [${items.map(yamlScalar).join(", ")}]`] : [];
  const front = [
    "status: accepted",
    `date: ${date}`,
    ...list("modules", modules),
    ...list("supersedes", supersedes),
    ...list("applies_to", change.appliesTo ?? []),
    ...list("symbols", change.symbols ?? []),
    ...(["when", "source"] as const).flatMap((key) => (change[key] ? `${key}: ${yamlScalar(change[key])}` : [])),
  ];
  const title = titleOf(change);
  const rest = `${text} `.replace(/\n/, " ").startsWith(`${title} `) ? text.slice(title.length).trim() : text;
  const body = rest ? ["", escapeBlock(rest)] : [];
  const heading = `# ${title.replace(/<(?=[a-z/!?])/gi, "\\<")}`;
  draft.write(pathOf(draft, change, date), ["---", ...front, "---", "", heading, ...body, ""].join("\n"));
}
