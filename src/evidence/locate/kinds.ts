import { isSourcePath, isTestPath } from "../../platform/paths.js";

/** `aside` is program text that is not the product: examples, scripts, configuration. */
export const KINDS = ["source", "test", "aside", "doc", "other"] as const;
export type Kind = (typeof KINDS)[number];

const ASIDE =
  /(^|\/)(examples?|samples?|demos?|playgrounds?|fixtures?|__\w+__|bench(marks?)?|scripts|docs?|website|vendor|third[-_]party|\.[^/]+)\/|\.(config|stories|bench|d)\.\w+$/;
const DOC = /\.(mdx?|rst|adoc|txt)$/i;
const UNREADABLE =
  /\.(png|jpe?g|gif|webp|avif|ico|svg|woff2?|[ot]tf|eot|mp[34]|webm|ogg|wav|pdf|zip|gz|wasm|map|snap|lockb?|sum|min\.\w+)$|-lock\.\w+$/i;

export function kindOf(path: string): Kind {
  if (isTestPath(path)) return "test";
  if (isSourcePath(path)) return ASIDE.test(path) ? "aside" : "source";
  return DOC.test(path) ? "doc" : "other";
}

/** Media, lock files and other output of tools, which only their names can tell anything about. */
export function isUnreadable(path: string): boolean {
  return UNREADABLE.test(path);
}
