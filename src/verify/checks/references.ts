import { PATHS } from "../../context/layout.js";
import { hasUnreadableDoc } from "../../context/lookup.js";
import type { Context, Finding } from "../../context/model.js";
import { parseDocument } from "../../context/syntax/document.js";
import type { Draft } from "../../context/writer/draft.js";
import { existsAcross, memberCalled } from "../../memories/members.js";
import { splitId } from "../../memories/names.js";
import type { Joined } from "../../memories/read.js";
import { unlessRefused } from "../../platform/errors.js";
import { groupBy, uniqueBy } from "../../platform/order.js";
import { didYouMean } from "../../platform/suggest.js";
import { error, inDoc, warning, type Check, type Subject } from "./check.js";

/** Whether a path that a doc names exists, in either Unicode form. */
export function whereIs(draft: Draft, path: string): "present" | "missing" | "outside" {
  return (
    unlessRefused(() => (draft.exists(path) || draft.exists(path.normalize("NFD")) ? "present" : "missing")) ??
    "outside"
  );
}

/** The line of a front-matter value. The model keeps none, so the doc is read again for a finding. */
function lineOfValue(draft: Draft, path: string, keys: string[], value: string): number {
  const { front } = parseDocument(draft.read(path) ?? "", path);
  const items = keys.flatMap((key) => front.items(key, { words: true }));
  return (items.find(({ text }) => text === value) ?? items.find(({ text }) => text.includes(value)))?.line ?? 1;
}

/** Gives a finding for an id, unless it is known or its doc already has an error of its own. */
function idChecker(context: Context): (id: string, report: (message: string) => Finding) => Finding[] {
  const ids = new Set(context.modules.map(({ id }) => id));
  return (id, report) =>
    ids.has(id) || hasUnreadableDoc(context, id) ? [] : [report(`No module is called "${id}".${didYouMean(id, ids)}`)];
}

/** Why `NAME:module` leads nowhere; undefined for an id that names no memory. */
function lostAcross(joined: Joined, target: string): string | undefined {
  const far = splitId(target);
  if (!far) return undefined;
  const ids = memberCalled(joined, far.origin)?.store.context.modules.map(({ id }) => id);
  if (ids) return `"${far.origin}" has no module called "${far.id}".${didYouMean(far.id, ids)}`;
  const names = joined.others.map(({ name }) => name);
  return `No link or nested memory is called "${far.origin}".${didYouMean(far.origin, names)}`;
}

export const relationTargets: Check = {
  ok: "Every relation points at a module",
  run({ context, joined }) {
    const checkId = idChecker(context);
    const fix = "Correct the id, or delete the relation.";
    return context.modules.flatMap((module) =>
      module.relations
        .filter(({ target }) => !existsAcross(joined, target))
        .flatMap(({ target, line }) =>
          checkId(target, (message) =>
            error("unknown-relation-target", {
              message: lostAcross(joined, target) ?? message,
              ...inDoc(module, line),
              fix,
            }),
          ),
        ),
    );
  },
};

export const mapRows: Check = {
  ok: "MAP.md and the module docs agree",
  run({ context, draft }) {
    const checkId = idChecker(context);
    const path = PATHS.map;
    const unknown = (id: string, line: number): Finding[] =>
      checkId(id, (message) =>
        warning("map-unknown-module", { message, path, line, fix: "Correct the id, or delete the row." }),
      );
    const rows = context.mapRows.flatMap(({ module, doc, line }) => {
      if (!doc || [doc, `${PATHS.modules}/${doc}`].some((file) => whereIs(draft, file) === "present"))
        return unknown(module, line);
      const fix = "Correct the Doc cell, or delete the row.";
      return error("missing-module-doc", { message: `The doc ${doc} does not exist.`, path, line, module, fix });
    });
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

/** Accepting refuses a second successor, but two branches can each accept one, and git sees no conflict. */
function rivalSuccessors({ context, draft }: Subject): Finding[] {
  const successors = context.decisions.filter(({ active, supersedes }) => active && supersedes.length > 0);
  return successors.flatMap(({ id, path, supersedes }, at) =>
    supersedes.flatMap((old) => {
      const rival = successors.slice(0, at).find((other) => other.supersedes.includes(old));
      if (!rival) return [];
      return warning("rival-decisions", {
        message: `This decision and "${rival.id}" both supersede "${old}", and both are in force.`,
        path,
        line: lineOfValue(draft, path, ["supersedes"], old),
        fix: `Forget the one that does not hold, as in: cmap forget ${id} --reason WHY. If both hold, take "supersedes" out of one.`,
      });
    }),
  );
}

export const decisionLinks: Check = {
  ok: "Every decision names modules and decisions that exist",
  run(subject) {
    const { context, draft } = subject;
    const checkId = idChecker(context);
    const ids = new Set(context.decisions.map(({ id }) => id));
    const unknown = context.decisions.flatMap(({ path, modules, supersedes, active }) => [
      ...(active ? modules : []).flatMap((id) =>
        checkId(id, (message) => {
          const line = lineOfValue(draft, path, ["modules", "module"], id);
          const fix = 'Correct the id under "modules", or no brief will show this decision.';
          return warning("decision-unknown-module", { message, path, line, fix });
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
    return [...unknown, ...rivalSuccessors(subject)];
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
          ...inDoc(module, lineOfValue(draft, module.docPath, ["aliases"], alias)),
          fix: "Keep the alias on one module, and remove it from the other.",
        }),
      ),
    );
  },
};
