// The kinds that draw the map: modules, their paths, their words and their relations.
import * as z from "zod/mini";
import { setField } from "../../context/edit/front-matter.js";
import { draftModule } from "../../context/edit/new-module.js";
import { normaliseFact } from "../../context/fact-id.js";
import { findModule } from "../../context/lookup.js";
import { splitId } from "../../memories/names.js";
import { someOf } from "../../platform/lists.js";
import { groupBy } from "../../platform/order.js";
import { plural } from "../../platform/text.js";
import { keywordText, type ChangeOf } from "../change.js";
import { addAliases, addPaths, addRelations, requirePaths, setKeywords } from "../edits/additions.js";
import { editDoc, noLongerFits } from "../edits/doc.js";
import { between, line, lines, listOf, maybeText, module, path, relationTarget, relationType } from "./fields.js";
import { docOf, type KindSpec, type KindSpecs } from "./kind.js";

const describePaths = ({ paths, module }: ChangeOf<"module" | "path">): string => someOf(paths, 4) || module;

export const MODULE_KIND: KindSpec<ChangeOf<"module">> = {
  type: "module.add",
  risk: "medium",
  fields: { module, paths: z.array(path), aliases: lines, purpose: maybeText, purposeSource: z.optional(line) },
  describe: describePaths,
  identity: ({ paths }) => [paths.toSorted().join("\n")],
  subject: () => "module",
  apply({ draft, store: { context } }, { module: id, paths, aliases, purpose, purposeSource }) {
    const twin = findModule(context, id);
    if (twin) throw noLongerFits(`The module exists by now, with ${twin.paths.join(", ")}.`, { path: twin.docPath });
    requirePaths(draft.root, paths);
    const row = !context.mapRows.some(({ module }) => module === id);
    const docPath = draftModule(draft, { id, paths, aliases, purpose }, { row });
    if (purpose && purposeSource) editDoc(draft, docPath, (doc) => setField(doc, ["purpose_source"], purposeSource));
  },
};

export const MAP_KINDS: KindSpecs<"path" | "alias" | "keyword" | "relation"> = {
  path: {
    type: "module.path.add",
    risk: "routine",
    fields: { module, paths: listOf(path) },
    describe: describePaths,
    identity: ({ paths }) => paths,
    items: "paths",
    batched: true,
    apply: addPaths,
  },
  alias: {
    type: "module.alias.add",
    risk: "routine",
    fields: { module, aliases: listOf(line) },
    describe: ({ aliases }) => aliases.join(", "),
    identity: ({ aliases }) => aliases.map(normaliseFact),
    items: "aliases",
    batched: true,
    apply: (at, ...all) => addAliases(at.draft, docOf(at, all[0].module), all),
  },
  keyword: {
    type: "module.keywords.set",
    risk: "routine",
    fields: {
      module,
      keywords: z.array(z.object({ word: line, weight: between(0.001, 999) })),
      activity: z.optional(between(0, 100)),
    },
    describe: ({ keywords }) => `${plural(keywords.length, "word")}: ${someOf(keywords.map(({ word }) => word))}`,
    identity: ({ keywords, activity }) => [[...keywords.map(keywordText).sort(), activity].join(" ")],
    overwrites: (change, _, context) => findModule(context, change.module)?.keywords.map(keywordText).join(", "),
    subject: () => "keywords",
    apply: (at, change) => setKeywords(at.draft, docOf(at, change.module), change),
  },
  relation: {
    type: "module.relation.add",
    risk: "medium",
    fields: {
      module,
      relations: listOf(z.object({ type: relationType, target: relationTarget, why: z.optional(line) })),
    },
    describe: ({ relations }) =>
      [...groupBy(relations, ({ type }) => type)]
        .map(([type, ofType]) => `${type} ${ofType.map(({ target }) => target).join(", ")}`)
        .join("; "),
    identity: ({ relations }) => relations.map(({ type, target }) => `${type} ${target.toLowerCase()}`),
    items: "relations",
    batched: true,
    apply(at, ...all) {
      const doc = docOf(at, all[0].module);
      const relations = all
        .flatMap((one) => one.relations)
        .map((one) => ({ ...one, target: splitId(one.target) ? one.target : docOf(at, one.target).id }));
      addRelations(at.draft, doc, relations);
    },
  },
};
