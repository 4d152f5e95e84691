// One command for each module that has none: its package's own script, or the tests that reach it.
import { buildOwnership, type Territory } from "../../graph/ownership.js";
import { checkScripts, packageManager, readManifest, scriptCommand } from "../../platform/manifest.js";
import { groupBy, unique } from "../../platform/order.js";
import { isWithin, parentOf } from "../../platform/paths.js";
import { clip, plural, shellQuote } from "../../platform/text.js";
import { isTestFile, testsReaching } from "../index/reach.js";
import { testCommand } from "../queries/test-command.js";
import { textOf, type Survey } from "./survey.js";

export interface VerifyDraft {
  module: string;
  command: string;
  evidence: string[];
}

type Check = Omit<VerifyDraft, "module">;

/** A longer command is not read, and goes stale with the next renamed test. */
const MOST_ARGUMENTS = 6;
const CITED = 3;
const FOREIGN_TEST = /(^|\/)test_[^/]*\.py$|_test\.(py|go)$/;
const PYTEST_SETTINGS = /(^|\/)(pyproject\.toml|setup\.cfg|tox\.ini|pytest\.ini|conftest\.py|requirements[^/]*\.txt)$/;

function word(path: string): string {
  return shellQuote(path.startsWith("-") ? `./${path}` : path);
}

/** The fewest paths that name `tests`: a folder stands for them where it holds no other test. */
function targetsFor(tests: string[], all: string[], limit: (folder: string) => boolean): string[] {
  const own = new Set(tests);
  const isOwn = (folder: string): boolean =>
    !limit(folder) && all.every((test) => own.has(test) || !isWithin(test, folder));
  const targets: string[] = [];
  for (const test of tests) {
    if (targets.some((target) => isWithin(test, target))) continue;
    let target = test;
    while (isOwn(parentOf(target))) target = parentOf(target);
    targets.push(target);
  }
  // Too many to list: running their neighbours as well does no harm.
  const folders = unique(
    targets.map((target) => (own.has(target) && !limit(parentOf(target)) ? parentOf(target) : target)),
  );
  const wider = folders.filter((folder) => !folders.some((other) => other !== folder && isWithin(folder, other)));
  return (targets.length > MOST_ARGUMENTS ? wider : targets).slice(0, MOST_ARGUMENTS);
}

function commandFor(survey: Survey, tests: string[], all: string[]): string | undefined {
  const { index, packages } = survey;
  const [first = ""] = tests;
  if (first.endsWith(".go")) {
    return `go test ${unique(tests.map(parentOf))
      .slice(0, MOST_ARGUMENTS)
      .map((folder) => word(folder === "." ? "." : `./${folder}`))
      .join(" ")}`;
  }
  const isTop = (folder: string): boolean => folder === "." || packages.has(folder);
  if (first.endsWith(".py")) {
    const usesPytest = index.paths.some(
      (path) => PYTEST_SETTINGS.test(path) && textOf(survey, path).includes("pytest"),
    );
    const python = tests.filter((test) => test.endsWith(".py"));
    return usesPytest ? `pytest ${targetsFor(python, all, isTop).map(word).join(" ")}` : undefined;
  }
  // The runner is told from one test; the module's tests in other packages may need another.
  const single = testCommand(index, [first]);
  const [, folder = "."] =
    [...packages].map((one) => [`(cd ${word(one)} && `, one]).find(([lead = ""]) => single?.startsWith(lead)) ?? [];
  const argument = (path: string): string => word(folder === "." ? path : path.slice(folder.length + 1));
  const same = tests.filter((test) => isWithin(test, folder) && index.files.has(test));
  // These two take no folders.
  const targets = /^node --test|\bmocha /.test(single ?? "")
    ? same.slice(0, MOST_ARGUMENTS)
    : targetsFor(same, all, isTop);
  const at = single?.lastIndexOf(argument(first)) ?? -1;
  return single && single.slice(0, at) + targets.map(argument).join(" ") + single.slice(at + argument(first).length);
}

function fromTests(survey: Survey, tests: string[], all: string[], what: string): Check | undefined {
  const command = tests.length > 0 ? commandFor(survey, tests, all) : undefined;
  if (!command) return undefined;
  return { command, evidence: [`${plural(tests.length, "test file")} ${what}`, ...tests.slice(0, CITED)] };
}

/** The first of `wanted` that the module's own package has as a script. */
function fromPackage(survey: Survey, { paths }: Territory, wanted: RegExp): Check | undefined {
  const folder = paths.find((path) => path !== "." && survey.packages.has(path));
  if (folder === undefined) return undefined;
  const manifest = readManifest(`${survey.root}/${folder}`);
  if (manifest.file === "Cargo.toml" && manifest.name) {
    return { command: `cargo test -p ${shellQuote(manifest.name)}`, evidence: [`${folder}/Cargo.toml`] };
  }
  const script = checkScripts(manifest).find((name) => wanted.test(name));
  if (!script) return undefined;
  const command = `(cd ${word(folder)} && ${scriptCommand(packageManager(survey.root), script)})`;
  return {
    command,
    evidence: [`${folder}/package.json has "${script}": ${clip(manifest.scripts[script] ?? "", 100)}`],
  };
}

/** A command for each of `wanting` that can be checked more narrowly than the whole project. */
export function draftVerify(
  survey: Survey,
  modules: readonly Territory[],
  wanting: readonly Territory[],
): VerifyDraft[] {
  const ownership = buildOwnership(modules);
  const all = survey.tests.filter(
    (test) =>
      FOREIGN_TEST.test(test) ||
      (survey.index.files.has(test) &&
        isTestFile(survey.index, test) &&
        /[._-](test|spec|e2e|cy)\.|(__tests__|^tests?)\/[^/]*$/.test(test)),
  );
  const testsOf = groupBy(all, (test) => ownership.ownerOf(test));
  const productOf = groupBy(survey.product, (file) => ownership.ownerOf(file));
  const isProductTest = (test: string): boolean => productOf.has(ownership.ownerOf(test));

  function fromReach(files: string[]): Check | undefined {
    const direct = testsReaching(survey.index, files).filter(
      ({ hops, typeOnly, path }) => hops === 1 && !typeOnly && isProductTest(path) && all.includes(path),
    );
    return fromTests(
      survey,
      direct.slice(0, MOST_ARGUMENTS).map(({ path }) => path),
      all,
      "with an import of this module",
    );
  }

  return wanting.flatMap((module) => {
    const files = productOf.get(module.id);
    // Examples and end-to-end suites tend to need a set-up that only a script knows.
    const check =
      fromPackage(survey, module, /^test$/) ??
      (files && (fromTests(survey, testsOf.get(module.id) ?? [], all, "in this module") ?? fromReach(files))) ??
      fromPackage(survey, module, /./);
    return check ? [{ module: module.id, ...check }] : [];
  });
}
