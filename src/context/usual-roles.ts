// What the usual names of folders and files say of a file's role.
import type { Role } from "./policy.js";
import { nameOf } from "../platform/paths.js";

const folders = (names: string): RegExp => new RegExp(`/(${names})/`, "i");

const TEST_FILE =
  /[._-](test|spec)(-d)?\.\w+$|(\.(cy|pw|playwright)|(?<!config)[._-]e2e)\.[cm]?[jt]sx?$|^(test_.*|conftest)\.py$|^tests\.(py|rs)$/;
const EXAMPLE_FILE = /\.(stories|story|bench|benchmark)\.\w+$/;
const SUPPORT_FILE = /\.config\.|\.(setup|d)\.\w+$|^\.|^(noxfile|gulpfile|gruntfile|setupTests)\.\w+$|^setup\.py$/i;

// These mean the same wherever they are.
const TESTS = /\/(__tests?[\w-]*__|__mocks__|test|e2e|([\w.]+[-_.])?[Tt]ests)\//;
const TEST_RUNNERS = /^\/(cypress|playwright|specs)\/|\/cypress\/(integration|component|support|fixtures|plugins)\//;
const TEST_SOURCE_SET = /\/src\/(\w+Test|testFixtures|it)\/$/;
const FIXTURES = folders("_*fixtures?_*|testdata");
const EXAMPLES = folders("_?examples|benchmarks|benches");
const SUPPORT = folders("__\\w+__|vendor|third[-_]party");
const VENDORED = folders("_?vendor(ed)?|third[-_]?party|node_modules|site-packages");

// Below a source root, these are as much the product as any other folder.
const OUTER_EXAMPLES = folders("example|samples?|demos?|playgrounds?|bench(mark)?|templates|template-[^/]+");
const OUTER_SUPPORT = folders("\\.[^/]+|scripts|(\\w+-)?docs?|website");

// These are often a product's own words, except at the top of the project.
const TOP_EXAMPLES = /^\/(sandbox|perf(-\w+)?|template)\//i;
const TOP_SUPPORT = /^\/(script|bin|tools|tooling|build|configs|ci|hack|public|static|site|test-?utils?)\//i;

/** In Maven's and Gradle's layout, all below the source set is a package name: `com/example`, `org/junit/tests`. */
const PACKAGE_PATH = /(?<=\/src\/\w+\/)(java|kotlin|scala|groovy)\/.*/;

function sourceRootIn(folder: string, name: string): number {
  if (name.endsWith(".go")) return folder.search(/\/(src|internal|pkg|cmd)\//);
  return folder.search(/\.(java|kt|scala)$/.test(name) ? /\/(src|com|org|net|io)\// : /\/(src|sources?|lib)\//i);
}

export function isNamedAsTest(path: string): boolean {
  return TEST_FILE.test(nameOf(path));
}

/** `cart.ts` for `cart.test.ts` and `cart.cy.ts`; `Cart.java` for `CartTest.java`. */
export function withoutTestSuffix(path: string): string {
  return path.replace(/(?:[._-](?:test|spec)(?:-d)?|\.(?:cy|pw|e2e)|(?<=[a-z])Tests?)(?=\.\w+$)/, "");
}

/** Input for tests, which is no test itself and no package of the project's. */
export function isFixture(path: string): boolean {
  return FIXTURES.test(`/${path}`);
}

export function isVendored(path: string): boolean {
  return VENDORED.test(`/${path}`);
}

export function isTestOrExample(folder: string): boolean {
  return ["test", "example"].includes(usualRole(`${folder}/-`));
}

export function usualRole(path: string): Role {
  const name = nameOf(path);
  const folder = `/${path.slice(0, -name.length)}`.replace(PACKAGE_PATH, "");
  const root = sourceRootIn(folder, name);
  const outer = root < 0 ? folder : folder.slice(0, root + 1);
  // RSpec and Jasmine keep tests in `spec`; in these languages it holds a specification's code.
  const isSpec = outer.includes("/spec/") && !/\.(go|py|rs|java)$/.test(name);
  if (isSpec || TEST_FILE.test(name) || [TESTS, TEST_RUNNERS, TEST_SOURCE_SET].some((test) => test.test(folder)))
    return "test";
  const isAmongExamples = FIXTURES.test(folder) || EXAMPLES.test(folder) || OUTER_EXAMPLES.test(outer);
  if (isAmongExamples || TOP_EXAMPLES.test(folder) || EXAMPLE_FILE.test(name)) return "example";
  const isAmongSupport = SUPPORT.test(folder) || OUTER_SUPPORT.test(outer) || TOP_SUPPORT.test(folder);
  return isAmongSupport || SUPPORT_FILE.test(name) ? "support" : "source";
}
