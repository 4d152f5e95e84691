// One command for each module that has none: its package's own script, or the tests that reach it.
import { buildOwnership, type Territory } from "../../graph/ownership.js";
import { checkScripts, readManifest } from "../../platform/manifest.js";
import { groupBy, unique } from "../../platform/order.js";
import { isWithin } from "../../platform/paths.js";
import { clip, plural } from "../../platform/text.js";
import { testsReaching } from "../index/reach.js";
import { buildTools } from "../queries/build-tools.js";
import { packageOf, type Codebase } from "./codebase.js";
import { packageCommand, runnableTests, runnerFor } from "./runners.js";

export interface VerifyDraft {
  module: string;
  command: string;
  evidence: string[];
}

type Check = Omit<VerifyDraft, "module">;

const CITED = 3;

/** The first check script that fits `wanted`, for a module that is one package. */
function fromPackage({ root, packages }: Codebase, { paths }: Territory, wanted: RegExp): Check | undefined {
  const [folder, ...others] = paths.filter((path) => path !== "." && packages.has(path));
  if (folder === undefined || others.length > 0) return undefined;
  const manifest = readManifest(`${root}/${folder}`);
  const script = checkScripts(manifest).find((name) => wanted.test(name));
  if (!script) return undefined;
  return {
    command: packageCommand(root, folder, script),
    evidence: [`${folder}/package.json has "${script}": ${clip(manifest.scripts[script] ?? "", 100)}`],
  };
}

/** A command for each of `wanting` that can be checked more narrowly than the whole project. */
export function draftVerify(
  codebase: Codebase,
  modules: readonly Territory[],
  wanting: readonly Territory[],
): VerifyDraft[] {
  const ownership = buildOwnership(modules);
  const productOf = groupBy(codebase.product, (file) => ownership.ownerOf(file));
  const runnable = runnableTests(codebase);
  const testsOf = groupBy(runnable, (test) => ownership.ownerOf(test));
  const run = runnerFor(codebase, runnable);

  function fromTests({ paths }: Territory, tests: string[], what: string): Check | undefined {
    const command = run(tests, paths);
    if (!command) return undefined;
    return { command, evidence: [`${plural(tests.length, "test file")} ${what}`, ...tests.slice(0, CITED)] };
  }

  const tools = buildTools(codebase.root, codebase.index.paths);

  /** Go, Rust and Java are tested by the package, so a module gets the command of those that it is in. */
  function fromBuild({ id, paths }: Territory): Check | undefined {
    const files = productOf.get(id)?.filter((file) => /\.(go|rs|java|kt)$/.test(file)) ?? [];
    if (2 * files.length <= (productOf.get(id)?.length ?? 0)) return undefined;
    const places = unique(
      files.map((file) => (file.endsWith(".go") && paths.find((path) => isWithin(file, path))) || file),
    );
    const [first] = tools.commandsFor(places, { whole: true });
    return first && { command: first.command, evidence: [`${first.manifest} builds this module`] };
  }

  function checkOf(module: Territory): Check | undefined {
    const files = productOf.get(module.id);
    // Examples and end-to-end suites tend to need a set-up that only a script knows.
    if (!files) return undefined;
    const own = fromTests(module, testsOf.get(module.id) ?? [], "in this module");
    if (own) return own;
    const direct = testsReaching(codebase.index, files)
      .filter(({ hops, typeOnly, path }) => hops === 1 && !typeOnly && runnable.includes(path))
      .map(({ path }) => path)
      .filter((test) => packageOf(codebase, test) === packageOf(codebase, files[0]));
    return fromTests(module, direct, "with an import of this module");
  }

  return wanting.flatMap((module) => {
    const check =
      fromBuild(module) ??
      fromPackage(codebase, module, /^test$/) ??
      checkOf(module) ??
      fromPackage(codebase, module, /./);
    return check ? [{ module: module.id, ...check }] : [];
  });
}
