import type { Role } from "../../context/policy.js";
import { isCodePath } from "../../languages/registry.js";

/** `aside` is program text that is not the product: examples, scripts, configuration, built files. */
export const KINDS = ["source", "test", "aside", "doc", "other"] as const;
export type Kind = (typeof KINDS)[number];

const DOC = /\.(mdx?|rst|adoc|txt)$/i;
const UNREADABLE =
  /\.(png|jpe?g|gif|webp|avif|ico|svg|woff2?|[ot]tf|eot|mp[34]|webm|ogg|wav|pdf|zip|gz|wasm|map|snap|lockb?|sum|min\.\w+)$|-lock\.\w+$/i;

const BUILT_PATH = /(^|\/)dist\/|\.(bundle|umd)\.[cm]?js$/;
const BUILT_OPENING =
  /^\W*(?:@generated|(?:code|this file (?:is|was)) (?:auto(?:matically )?-?)?generated)|webpackBootstrap/im;
const BUILT_ENDING = /^\/\/# sourceMappingURL=\S+\s*$/m;

/** A bundle holds every word of its sources, and a fix goes to those. */
function isBuilt(path: string, text: string): boolean {
  return BUILT_PATH.test(path) || BUILT_OPENING.test(text.slice(0, 1000)) || BUILT_ENDING.test(text.slice(-300));
}

export function kindOf(role: Role, path: string, text = ""): Kind {
  if (role === "test") return role;
  if (isCodePath(path)) return role === "source" && !isBuilt(path, text) ? role : "aside";
  return DOC.test(path) ? "doc" : "other";
}

/** Media, lock files and other output of tools, which only their names can tell anything about. */
export function isUnreadable(path: string): boolean {
  return UNREADABLE.test(path);
}
