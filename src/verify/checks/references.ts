import { PATHS } from "../../context/layout.js";
import type { Context, Finding } from "../../context/model.js";
import { parseDocument } from "../../context/syntax/document.js";
import type { Draft } from "../../context/writer/draft.js";
import { CmapError } from "../../platform/errors.js";
import { groupBy, uniqueBy } from "../../platform/order.js";
import { didYouMean } from "../../platform/suggest.js";
import { error, warning, type Check } from "./check.js";

/** Whether a path that a doc names exists, in either Unicode form. */
export function whereIs(draft: Draft, path: string): "present" | "missing" | "outside" {
  try {
    return draft.exists(path) || draft.exists(path.normalize("NFD")) ? "present" : "missing";
  } catch (thrown) {
    if (thrown instanceof CmapError) return "outside";
    throw thrown;
  }
}

/** The line of a front-matter value. The model keeps none, so the doc is read again for a finding. */
function lineOfValue(draft: Draft, path: string, keys: string[], value: string): number {
  const { front } = parseDocument(draft.read(path) ?? "", path);
  const items = keys.flatMap((key) => front.items(key, { words: true }));
  return (items.find(({ text }) => text === value) ?? items.find(({ text }) => text.includes(value)))?.line ?? 1;
}

/** Says what is wrong with an id, unless it is known or its doc already has an error of its own. */
function idChecker({ modules, problems }: Context): (id: string) => string | undefined {
  const ids = new Set(modules.map(({ id }) => id));
  return (id) =>
    ids.has(id) || problems.some(({ path }) => path === `${PATHS.modules}/${id}.md`)
      ? undefined
      : `No module is called "${id}".${didYouMean(id, ids)}`;
}

export const relationTargets: Check = {
  ok: "Every relation points at a module",
  run({ context }) {
    const complain = idChecker(context);
    return context.modules.flatMap(({ id, docPath, relations }) =>
      relations.flatMap(({ target, line }) => {
        const message = complain(target);
        return message
          ? [
              error("unknown-relation-target", {
                message,
                path: docPath,
                line,
                module: id,
                fix: "Correct the id, or delete the relation.",
              }),
            ]
          : [];
      }),
    );
  },
};

export const mapRows: Check = {
  ok: "MAP.md and the module docs agree",
  run({ context, draft }) {
    const complain = idChecker(context);
    const path = PATHS.map;
    const unknown = (id: string, line: number): Finding[] => {
      const message = complain(id);
      return message
        ? [warning("map-unknown-module", { message, path, line, fix: "Correct the id, or delete the row." })]
        : [];
    };
    const rows = context.mapRows.flatMap(({ module, doc, line }) =>
      doc && whereIs(draft, doc) !== "present" && whereIs(draft, `${PATHS.modules}/${doc}`) !== "present"
        ? [
            error("missing-module-doc", {
              message: `The doc ${doc} does not exist.`,
              path,
              line,
              module,
              fix: "Correct the Doc cell, or delete the row.",
            }),
          ]
        : unknown(module, line),
    );
    const routes = context.routeRows.flatMap(({ modules, line }) => modules.flatMap((id) => unknown(id, line)));
    const listed = new Set(context.mapRows.flatMap(({ module, doc }) => [module, doc]));
    const readable = draft.exists(path) && !context.problems.some((problem) => problem.path === path);
    const unlisted = context.modules
      .filter(({ id, docPath }) => readable && !listed.has(id) && !listed.has(docPath))
      .map(({ id }) =>
        warning("map-missing-row", {
          message: `The Module Map has no row for "${id}".`,
          path,
          module: id,
          fix: "Add one, in id order.",
        }),
      );
    return [...rows, ...routes, ...unlisted];
  },
};

export const decisionLinks: Check = {
  ok: "Every decision names modules and decisions that exist",
  run({ context, draft }) {
    const complain = idChecker(context);
    const ids = new Set(context.decisions.map(({ id }) => id));
    return context.decisions.flatMap(({ path, modules, supersedes, active }) => [
      ...(active ? modules : [])
        .map((id) => ({ id, message: complain(id) ?? "" }))
        .filter(({ message }) => message)
        .map(({ id, message }) =>
          warning("decision-unknown-module", {
            message,
            path,
            line: lineOfValue(draft, path, ["modules", "module"], id),
            fix: 'Correct the id under "modules", or no brief will show this decision.',
          }),
        ),
      ...supersedes
        .filter((id) => !ids.has(id))
        .map((id) =>
          warning("unknown-decision", {
            message: `No decision is called "${id}".${didYouMean(id, ids)}`,
            path,
            line: lineOfValue(draft, path, ["supersedes"], id),
            fix: 'Under "supersedes", give the file name of the old decision.',
          }),
        ),
    ]);
  },
};

export const distinctAliases: Check = {
  ok: "No two modules share an alias",
  run({ context, draft }) {
    const all = context.modules.flatMap((module) =>
      uniqueBy(module.aliases, (alias) => alias.toLowerCase()).map((alias) => ({ module, alias })),
    );
    return [...groupBy(all, ({ alias }) => alias.toLowerCase()).values()].flatMap(([first, ...others]) =>
      others.map(({ module, alias }) =>
        warning("shared-alias", {
          message: `The alias "${alias}" also belongs to "${first.module.id}".`,
          path: module.docPath,
          line: lineOfValue(draft, module.docPath, ["aliases"], alias),
          module: module.id,
          fix: "Keep it on the module that people mean by it.",
        }),
      ),
    );
  },
};
