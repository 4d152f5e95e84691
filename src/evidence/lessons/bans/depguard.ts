// The `deny` lists of depguard, in the settings of golangci-lint.
import { beside, folderOf, listOf, tableOf, textsOf, type Ban } from "./ban.js";

/** `goModule` is the import path of the folder that holds the settings. */
export function depguardBans(settings: unknown, path: string, goModule: string | undefined): Ban[] {
  const top = tableOf(settings);
  const { rules } = tableOf(tableOf(top["linters-settings"] ?? tableOf(top.linters).settings).depguard);
  const placed = (patterns: string[]): string[] =>
    beside(
      path,
      patterns.map((one) => one.replace("$all", "**/*.go").replace("$test", "**/*_test.go")),
    );
  return Object.values(tableOf(rules))
    .map(tableOf)
    .flatMap(({ files, deny }) => {
      const held = placed(textsOf(files).filter((one) => !one.startsWith("!")));
      const except = placed(textsOf(files).flatMap((one) => (one.startsWith("!") ? one.slice(1) : [])));
      return listOf(deny)
        .map(tableOf)
        .flatMap(({ pkg, desc }) =>
          textsOf(pkg).map((name) => ({
            path,
            from: held.length > 0 ? held : folderOf(path),
            except,
            banned: [name.replace(/\$$/, "")],
            to: goModule && name.startsWith(`${goModule}/`) ? beside(path, [name.slice(goModule.length + 1)]) : [],
            message: textsOf(desc)[0],
          })),
        );
    });
}
