// Frames from production name a file where it is installed. Such a file is this project's only if its package is, since
// every other package has a `utils.py` or a `lib/index.js` too.
import { nameOf } from "../platform/paths.js";

/** What tells the project's own packages from those that it depends on. */
export interface Home {
  /** What the project, or the package at its root, is called. */
  names: readonly string[];
  /** Its files, or the paths of its modules. */
  paths: readonly string[];
}

export type Installed =
  /** The path starts with the package's own folders. */
  | { layout: "python" | "jvm"; inner: string }
  /** The path starts at the root of the named package. */
  | { layout: "package"; inner: string; name: string }
  /** A language's own library. */
  | { layout: "runtime" };

const JVM_FRAME = /(?:^|\/)((?:[a-z_]\w*\.)+)[\w$]+\.[\w$-]+\(([\w$]+\.(?:java|kt|scala|groovy))(?::\d+)?\)/;
const PYTHON = /(?:^|\/)(?:site|dist)-packages\/(?:[^/]+\.egg\/)?(.+)/;
const PACKAGES = [
  /^(?:.*\/)?node_modules\/(?:@[^/]+\/)?([^/]+)\/(.+)/,
  /\/registry\/src\/[^/]+\/([\w-]+?)-\d+\.\d+[^/]*\/(.+)/,
  /\/git\/checkouts\/([\w-]+)-[\da-f]{16}\/[\da-f]+\/(.+)/,
  /\/gems\/([\w-]+?)-\d+\.\d+[^/]*\/((?:lib|app|exe)\/.+)/,
  /\/([^/@]+?)(?:\/v\d+|\.v\d+)?@v\d+\.\d+[^/]*\/(.+\.go)$/,
];
const RUNTIME = /^node:|(^|\/)(lib\/python\d[\d.]*|python\d+\/lib|rustc\/[\da-f]{40}|(local|lib)\/go[\d.-]*\/src)\//i;
const PYTHON_ROOT = /^(src|lib|python)?$/;

/** A frame of a Java stack trace, which gives the package and the file apart. */
export function jvmFrame(typed: string): Installed | undefined {
  const [, packageName, file] = JVM_FRAME.exec(typed) ?? [];
  return packageName && file ? { layout: "jvm", inner: packageName.replaceAll(".", "/") + file } : undefined;
}

export function installedAt(path: string): Installed | undefined {
  const [, inPython] = PYTHON.exec(path) ?? [];
  if (inPython) return { layout: "python", inner: inPython };
  for (const pattern of PACKAGES) {
    const [, name, inner] = pattern.exec(path) ?? [];
    if (name && inner) return { layout: "package", name, inner };
  }
  return RUNTIME.test(path) || /(^|\/)node_modules\//.test(path) ? { layout: "runtime" } : undefined;
}

const keyOf = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "");

/** Each known path that holds `folder`, as what stands before that folder and the rest up to any glob. */
function splitsAt(home: Home, folder: string): { root: string; rest: string }[] {
  return home.paths.flatMap((known) => {
    const at = `/${known}/`.indexOf(`/${folder}/`);
    return at < 0 ? [] : [{ root: known.slice(0, at), rest: known.slice(at).replace(/\/[^/]*[*{].*/, "") }];
  });
}

function belowSourceRoot(home: Home, layout: "python" | "jvm", inner: string): string | undefined {
  const parts = inner.split("/");
  // `com` and `org` are everyone's.
  const top = parts.slice(0, layout === "jvm" ? 2 : 1).join("/");
  // A `yaml` folder inside our package is not the `yaml` package.
  const holdsPackages = (folder: string): boolean => PYTHON_ROOT.test(folder) || keyOf(top).includes(keyOf(folder));
  const fitting = splitsAt(home, top).filter(
    ({ root, rest }) =>
      `${inner}/`.startsWith(`${rest}/`) && (layout === "jvm" || holdsPackages(nameOf(root.slice(0, -1)))),
  );
  const [best] = fitting.sort((a, b) => b.rest.length - a.rest.length || a.root.length - b.root.length);
  return best && best.root + inner;
}

function inPackage(home: Home, name: string, inner: string): string | undefined {
  const folders = splitsAt(home, name).filter(({ rest }) => `${name}/${inner}/`.startsWith(`${rest}/`));
  const isRoot = home.names.some((own) => keyOf(own) === keyOf(name));
  if (isRoot && home.paths.includes(inner)) return inner;
  // A module at `src/http` is not the `http` package; one at `crates/http` is.
  const own = folders.find(({ root, rest }) => rest !== name || /^((packages|crates|libs|gems)\/)?$/.test(root));
  if (own) return `${own.root}${name}/${inner}`;
  if (isRoot) return inner;
  // The crate `grep-searcher` lives in `crates/searcher`.
  const ending = `/${name.slice(name.indexOf("-") + 1)}/${inner}`;
  return home.paths.find((known) => `/${known}`.endsWith(ending));
}

/** Where the project keeps an installed file, if the file is its own. */
export function sourceOf(installed: Installed, home: Home): string | undefined {
  if (installed.layout === "runtime") return undefined;
  return installed.layout === "package"
    ? inPackage(home, installed.name, installed.inner)
    : belowSourceRoot(home, installed.layout, installed.inner);
}
