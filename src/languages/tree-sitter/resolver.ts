import { unique } from "../../platform/order.js";
import type { ProjectTree, Resolver } from "../language.js";
import type { ImportRules } from "./grammar.js";

/** An imported name may be a module itself, so each is looked for below the specifier. */
export function createResolver(rules: ImportRules, tree: ProjectTree): Resolver {
  const locate = rules.locator(tree);
  return (from, specifier, item) => {
    const joint = specifier.endsWith(rules.separator) ? "" : rules.separator;
    const wanted = item.names.map(({ name }) => (name === "*" ? specifier : specifier + joint + name));
    const places = (wanted.length > 0 ? wanted : [specifier]).map((one) => locate(from, one));
    const found = unique(places.flatMap((place) => (typeof place === "string" ? [] : place.paths))).filter(
      (path) => path !== from,
    );
    if (places.some((place) => typeof place !== "string")) return rules.narrow?.(tree, from, item, found) ?? found;
    return places.includes("unresolved") && !item.implicit ? "unresolved" : "external";
  };
}
