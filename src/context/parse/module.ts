import { CmapError } from "../../platform/errors.js";
import { uniqueBy } from "../../platform/order.js";
import { nameOf, normalisePath } from "../../platform/paths.js";
import { HEADINGS } from "../headings.js";
import type { Keyword, ModuleDoc, Relation } from "../model.js";
import { sectionsOf, textUnder, type Document } from "../syntax/document.js";
import { refuseOutside, type FieldReader, type Item } from "../syntax/fields.js";
import { keyOf } from "../syntax/yaml.js";
import { commandsUnder, factsOf } from "./facts.js";

function idOf({ front, path }: Document): string {
  const key = front.text("id") ? "id" : "module";
  const id = front.text(key) ?? nameOf(path).replace(/\.md$/i, "").normalize("NFC");
  // An id becomes a file name under reviews/ and generated/.
  if (!/[\\/\n\0]|^\.\.?$/.test(id)) return id;
  const message = `"${id}" cannot be a module id.`;
  throw new CmapError({
    code: "bad-module-id",
    message,
    path,
    line: front.lineOf(key),
    fix: "Use letters, digits, - and _.",
  });
}

function pathsOf({ front, path }: Document): { include: Item[]; exclude: Item[] } {
  const nested = front.isMap("paths") ? front.map("paths") : undefined;
  const listed = nested ? nested.items("include") : front.items("paths");
  const isNegated = ({ text }: Item): boolean => /^![^(]/.test(text);
  const clean = (items: Item[]): Item[] => {
    const paths = items.map(({ text, line }) => ({ text: normalisePath(text.replace(/^!(?!\()/, "")), line }));
    refuseOutside(paths, path);
    return uniqueBy(paths, ({ text }) => text);
  };
  return {
    include: clean(listed.filter((item) => !isNegated(item))),
    exclude: clean([...(nested?.items("exclude") ?? []), ...listed.filter(isNegated)]),
  };
}

function relationsOf(front: FieldReader): Relation[] {
  const relations = front.map("relations");
  const explanations = front.map("relation_explanations");
  const all = [...relations.fields.keys()].flatMap((type) =>
    relations.items(type).map(({ text: target, line }): Relation => {
      const ofType = explanations.map(type);
      if (!ofType.isMap(keyOf(target))) return { type, target, line, why: ofType.label(keyOf(target)) };
      const about = ofType.map(keyOf(target));
      return {
        type,
        target,
        line,
        why: about.label("why"),
        produces: about.label("produces"),
        impact: about.label("impact"),
      };
    }),
  );
  return uniqueBy(all, ({ type, target }) => `${type} ${target}`);
}

function keywordOf(text: string): Keyword {
  const [, word, weight] = /^(.+)\^(\d{1,3}(?:\.\d+)?)$/.exec(text) ?? [];
  return word ? { word, weight: Number(weight) } : { word: text, weight: 1 };
}

function activityOf(front: FieldReader): number | undefined {
  const text = front.text("activity");
  if (text === undefined) return undefined;
  const percent = Number(text.replace(/%$/, "").replace(",", "."));
  if (percent >= 0 && percent <= 100) return percent;
  throw front.wrong("activity", front.lineOf("activity"), "a percentage from 0 to 100");
}

export function parseModule(doc: Document): ModuleDoc {
  const { front } = doc;
  const id = idOf(doc);
  const { include, exclude } = pathsOf(doc);
  return {
    id,
    name: front.label("name") ?? id,
    docPath: doc.path,
    paths: include.map(({ text }) => text),
    pathLines: include.map(({ line }) => line),
    exclude: exclude.map(({ text }) => text),
    aliases: front.list("aliases", { words: true }),
    tags: front.list("tags", { words: true }),
    keywords: front.list("keywords", { words: true }).map(keywordOf),
    activity: activityOf(front),
    layer: front.label("layer"),
    risk: front.label("risk"),
    status: front.label("status"),
    confidence: front.label("confidence"),
    relations: relationsOf(front),
    purpose: textUnder(doc, "Purpose"),
    ...factsOf(doc, id),
    verifyCommands: commandsUnder(doc, HEADINGS.verify, id),
    sections: sectionsOf(doc),
  };
}
