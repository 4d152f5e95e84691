import { yamlScalar } from "../../context/edit/front-matter.js";
import { factId } from "../../context/fact-id.js";
import { PATHS, slugOf } from "../../context/layout.js";
import { requireModule } from "../../context/lookup.js";
import { escapeBlock } from "../../context/syntax/escape.js";
import type { CanonicalDraft } from "../../context/writer/canonical.js";
import { clip } from "../../platform/text.js";
import type { ChangeOf } from "../change.js";
import { contextAround, type Target } from "../kinds/kind.js";
import { noLongerFits } from "./doc.js";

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

/** Writes a decision's own file. One that it supersedes stays as it is, and the store reads it as out of force. */
export async function addDecision(at: Target, change: ChangeOf<"decision">): Promise<void> {
  const [{ draft }, context] = [at, change.supersedes?.length ? await contextAround(at) : at.store.context];
  const { text, supersedes = [], date = new Date().toISOString().slice(0, 10) } = change;
  const unknown = supersedes.find((id) => !context.decisions.some((decision) => decision.id === id));
  if (unknown) throw noLongerFits(`It supersedes "${unknown}", and no decision is called that.`);
  const taken = context.decisions.find(({ id, supersededBy }) => supersedes.includes(id) && supersededBy);
  if (taken) throw noLongerFits(`"${taken.supersededBy}" has superseded "${taken.id}" since.`, { path: taken.path });
  const modules = (change.modules ?? []).map((id) => requireModule(context, id).id);
  const list = (key: string, items: string[]): string[] =>
    items.length > 0 ? [`${key}: [${items.map(yamlScalar).join(", ")}]`] : [];
  const front = ["status: accepted", `date: ${date}`, ...list("modules", modules), ...list("supersedes", supersedes)];
  const title = titleOf(change);
  const rest = `${text} `.replace(/\n/, " ").startsWith(`${title} `) ? text.slice(title.length).trim() : text;
  const body = rest ? ["", escapeBlock(rest)] : [];
  const heading = `# ${title.replace(/<(?=[a-z/!?])/gi, "\\<")}`;
  draft.write(pathOf(draft, change, date), ["---", ...front, "---", "", heading, ...body, ""].join("\n"));
}
