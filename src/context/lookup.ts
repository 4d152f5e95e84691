import { CmapError, type FailureCode } from "../platform/errors.js";
import { memoizeWeakly } from "../platform/memo.js";
import { didYouMean } from "../platform/suggest.js";
import { PATHS } from "./layout.js";
import type { Context, Decision, ModuleDoc } from "./model.js";

/** Accepting looks a module up for each of thousands of candidates. */
const indexOf = memoizeWeakly((modules: ModuleDoc[]) => {
  const loosely = modules.toReversed().map((module) => [module.id.toLowerCase(), module] as const);
  return new Map([...loosely, ...modules.map((module) => [module.id, module] as const)]);
});

/** The module with this id, in any letter case. */
export function findModule({ modules }: Context, id: string): ModuleDoc | undefined {
  const byId = indexOf(modules);
  const wanted = id.normalize("NFC");
  return byId.get(wanted) ?? byId.get(wanted.toLowerCase());
}

/** The error for an id that no module has. It names the nearest id, or the doc that could not be read. */
export function unknownModule(context: Context, id: string, exitCode?: FailureCode): CmapError {
  const broken = context.problems.find(({ path }) => path?.endsWith(`/${id}.md`));
  if (broken) return new CmapError({ ...broken, exitCode });
  const message = `No module is called "${id}".${didYouMean(
    id,
    context.modules.map((module) => module.id),
  )}`;
  return new CmapError({
    code: "unknown-module",
    message,
    fix: "Use an id from .context/MAP.md, or add the module with: cmap add-module",
    exitCode,
  });
}

export function requireModule(context: Context, id: string): ModuleDoc {
  const module = findModule(context, id);
  if (!module) throw unknownModule(context, id);
  return module;
}

/** The decisions in force that name one of the modules and none of `except`, newest first. */
export function decisionsOn(context: Context, ids: readonly string[], except: readonly string[] = []): Decision[] {
  const names = (decision: Decision, any: readonly string[]): boolean =>
    decision.modules.some((id) => any.includes(id));
  return context.decisions
    .filter((decision) => decision.active && names(decision, ids) && !names(decision, except))
    .reverse();
}

/** The decisions in force for the whole project, newest first. */
export function projectDecisions(context: Context): Decision[] {
  return context.decisions.filter(({ active, wholeProject }) => active && wholeProject).reverse();
}

/** Whether a module's doc is there, and is left out of the model for a mistake in it. */
export function hasUnreadableDoc({ problems }: Context, id: string): boolean {
  return problems.some(({ path }) => path === `${PATHS.modules}/${id}.md`);
}
