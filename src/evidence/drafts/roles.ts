// What the usual names of folders and files say about the code in them.
import { isTestPath, nameOf } from "../../platform/paths.js";

const SOURCE_ROOT = /^(src|source|sources)$/i;
const TOOLING =
  /^(\..+|scripts?|tools|tooling|build|configs?|ci|bin|hack|public|static|testdata|fixtures|test-?utils?)$/i;
const SHOWCASE =
  /^(examples?|samples?|demos?|playgrounds?|sandbox|(\w+-)?docs?|website|site|bench(marks?)?|perf(-\w+)?|vendor|third[-_]party|templates?(-.+)?)$/i;
const FIXTURES = /^(__\w+__|fixtures?|testdata)$/i;
const SETTINGS = /\.config\.|\.(setup|stories|bench|d)\.\w+$|^\.|^(setup|noxfile|gulpfile|gruntfile|setupTests)\.\w+$/i;

/** A folder that only says "the code is in here". */
export function isSourceRoot(folder: string): boolean {
  return SOURCE_ROOT.test(nameOf(folder));
}

/** A top-level folder that builds, checks or ships the project. */
export function isTooling(folder: string): boolean {
  return TOOLING.test(folder);
}

/** Whether a source file is the product, and no example, script, fixture or setting. */
export function isProduct(file: string): boolean {
  const folders = file.split("/").slice(0, -1);
  // Below a source root, `scripts` or `com/example` is as much the product as anything else.
  const sourceRoot = folders.findIndex(isSourceRoot);
  const outer = sourceRoot < 0 ? folders : folders.slice(0, sourceRoot);
  return !(
    SETTINGS.test(nameOf(file)) ||
    isTooling(folders[0] ?? "") ||
    folders.some((name) => FIXTURES.test(name)) ||
    outer.some((name) => SHOWCASE.test(name) || /^(\..+|scripts|bin)$/.test(name))
  );
}

/** Whether a folder holds tests and nothing else, by its name or that of one above it. */
export function isTestFolder(folder: string): boolean {
  return isTestPath(`${folder}/file`);
}

/** A file's name without extensions and the marks of a test: `cart` for `cart.test.ts` and `test_cart.py`. */
export function stemOf(file: string): string {
  const name = nameOf(file).replace(/(?<=.)\..*$/, "");
  return name.replace(/^test_|[_-](test|spec)$|(?<=[a-z])Tests?$/, "");
}

/** The file that stands for its folder. */
export function isEntry(file: string): boolean {
  return /^(index|__init__|mod|lib|doc|main)\.\w+$/.test(nameOf(file));
}
