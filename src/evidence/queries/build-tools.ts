// How pytest, Go, Cargo, Maven and Gradle run the tests of some files. Each command follows from a manifest.
import { readSource } from "../../platform/files.js";
import { readManifest } from "../../platform/manifest.js";
import { memoize } from "../../platform/memo.js";
import { unique, groupBy, uniqueBy } from "../../platform/order.js";
import { normalisePath, foldersAbove, nameOf, parentOf, isWithin } from "../../platform/paths.js";
import { shellQuote } from "../../platform/text.js";

/** One run of a tool, for those files that it can take together. */
interface Run {
  /** The manifest that says so. */
  manifest: string;
  command(paths: string[]): string;
  key: string;
}

export interface BuildTools {
  /** One command for each tool and package. With `whole`, it runs all of a Rust or Java package's tests. */
  commandsFor(paths: string[], options?: { whole?: boolean }): { command: string; manifest: string }[];
  /** Whether a command is exactly one that {@link commandsFor} gives for some files of the project. */
  derives(command: string): boolean;
}

const PYTEST_SETTINGS = /(^|\/)(pyproject\.toml|setup\.cfg|tox\.ini|pytest\.ini|conftest\.py|requirements[^/]*\.txt)$/;
const GRADLE = ["build.gradle", "build.gradle.kts"];

const relativeTo = (folder: string, path: string): string =>
  path === folder ? "." : folder === "." ? path : path.slice(folder.length + 1);

/** A path as one argument, which no tool takes for a flag. */
export function shellWord(path: string): string {
  return shellQuote(path.startsWith("-") ? `./${path}` : path);
}

const wordsOf = (words: string[]): string => unique(words).map(shellWord).join(" ");

export function buildTools(root: string, paths: readonly string[]): BuildTools {
  const files = new Set(paths);
  const at = (folder: string, name: string): string => normalisePath(`${folder}/${name}`);
  const homesOf = (path: string, ...names: string[]): string[] =>
    foldersAbove(path).filter((folder) => names.some((name) => files.has(at(folder, name))));
  const pytestSettings = memoize(() =>
    paths.find((path) => PYTEST_SETTINGS.test(path) && readSource(root, path)?.includes("pytest")),
  );
  const tool = (folder: string, wrapper: string, plain: string): string =>
    files.has(at(folder, wrapper)) ? shellQuote(`./${at(folder, wrapper)}`) : plain;
  const classesOf = (tests: string[]): string[] => unique(tests.map((path) => nameOf(path).replace(/\.\w+$/, "")));

  function pytest(): Run | undefined {
    const manifest = pytestSettings(undefined);
    return manifest ? { manifest, key: "pytest", command: (tests) => `pytest ${wordsOf(tests)}` } : undefined;
  }

  function go(path: string): Run | undefined {
    const [home] = homesOf(path, "go.mod");
    if (home === undefined) return undefined;
    const packageOf = (one: string): string =>
      files.has(one)
        ? `./${relativeTo(home, parentOf(one))}`.replace(/^\.\/\.$/, ".")
        : `./${relativeTo(home, one)}/...`.replace("././", "./");
    const start = home === "." ? "go test" : `go test -C ${wordsOf([home])}`;
    return {
      manifest: at(home, "go.mod"),
      key: start,
      command: (tests) => `${start} ${wordsOf(tests.map(packageOf))}`,
    };
  }

  function cargo(path: string): Run | undefined {
    const homes = homesOf(path, "Cargo.toml");
    const [home, top = home] = [
      homes[0],
      homes.find((folder) => /^\[workspace\]/m.test(readSource(root, at(folder, "Cargo.toml")) ?? "")),
    ];
    const name = home === undefined ? undefined : readManifest(`${root}/${home}`, "Cargo.toml").name;
    if (!name || home === undefined) return undefined;
    const command = `cargo test ${top === "." ? "" : `--manifest-path ${wordsOf([`${top}/Cargo.toml`])} `}-p ${wordsOf([name])}`;
    return { manifest: at(home, "Cargo.toml"), key: command, command: () => command };
  }

  function jvm(path: string, whole: boolean): Run | undefined {
    const [home] = homesOf(path, "pom.xml", ...GRADLE);
    if (home === undefined) return undefined;
    const manifest = ["pom.xml", ...GRADLE].map((name) => at(home, name)).find((one) => files.has(one)) ?? "";
    const isMaven = manifest.endsWith("pom.xml");
    const top =
      (isMaven ? homesOf(path, "pom.xml").at(-1) : homesOf(path, "settings.gradle", "settings.gradle.kts")[0]) ?? home;
    const part = relativeTo(top, home);
    const words = isMaven
      ? [
          tool(top, "mvnw", "mvn"),
          top !== "." && `-f ${wordsOf([top])}`,
          "test",
          part !== "." && `-pl ${wordsOf([part])} -am`,
        ]
      : [
          tool(top, "gradlew", "gradle"),
          top !== "." && `-p ${wordsOf([top])}`,
          part === "." ? "test" : wordsOf([`:${part.replaceAll("/", ":")}:test`]),
        ];
    const start = words.filter(Boolean).join(" ");
    const chosen = (tests: string[]): string =>
      isMaven
        ? ` ${shellQuote(`-Dtest=${classesOf(tests).join(",")}`)} -Dsurefire.failIfNoSpecifiedTests=false`
        : classesOf(tests)
            .map((name) => ` --tests ${shellQuote(name)}`)
            .join("");
    return { manifest, key: start, command: (tests) => start + (whole ? "" : chosen(tests)) };
  }

  /** A folder is run by the tool of the first code in it. */
  function runOf(path: string, whole: boolean): Run | undefined {
    const sample = files.has(path) ? path : paths.find((one) => isWithin(one, path) && /\.(py|go|rs|java)$/.test(one));
    const extension = sample?.slice(sample.lastIndexOf("."));
    if (extension === ".py") return pytest();
    return extension === ".go"
      ? go(path)
      : extension === ".rs"
        ? cargo(path)
        : /^\.(java|kt)$/.test(extension ?? "")
          ? jvm(path, whole)
          : undefined;
  }

  const commandsFor: BuildTools["commandsFor"] = (tests, { whole = false } = {}) => {
    const runs = tests.flatMap((path) => {
      const run = runOf(path, whole);
      return run ? { path, run } : [];
    });
    return [...groupBy(runs, ({ run }) => run.key).values()].map((group) => ({
      command: group[0].run.command(group.map(({ path }) => path)),
      manifest: group[0].run.manifest,
    }));
  };

  function derives(command: string): boolean {
    const gives = (some: string[]): boolean =>
      commandsFor(some, { whole: true }).some((one) => one.command === command);
    const [, home = ".", listed] = /^(?:pytest|go test(?: -C (\S+))?) (.+)/.exec(command) ?? [];
    if (listed === undefined)
      return gives(
        uniqueBy(
          paths.filter((path) => /\.(rs|java|kt)$/.test(path)),
          parentOf,
        ),
      );
    const named = listed.split(" ").map((word) => {
      const path = at(home, word.replace(/\/\.\.\.$/, ""));
      const isPackage = command.startsWith("go") && !word.endsWith("/...");
      return isPackage ? (paths.find((one) => parentOf(one) === path && one.endsWith(".go")) ?? "") : path;
    });
    return gives(named);
  }

  return { commandsFor, derives };
}
