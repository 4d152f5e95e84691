import type { Role } from "../../context/policy.js";
import { isCodePath } from "../../languages/registry.js";

/** `aside` is program text that is not the product: examples, scripts, configuration. */
export const KINDS = ["source", "test", "aside", "doc", "other"] as const;
export type Kind = (typeof KINDS)[number];

const DOC = /\.(mdx?|rst|adoc|txt)$/i;
const UNREADABLE =
  /\.(png|jpe?g|gif|webp|avif|ico|svg|woff2?|[ot]tf|eot|mp[34]|webm|ogg|wav|pdf|zip|gz|wasm|map|snap|lockb?|sum|min\.\w+)$|-lock\.\w+$/i;

export function kindOf(role: Role, path: string): Kind {
  if (role === "test") return role;
  if (isCodePath(path)) return role === "source" ? role : "aside";
  return DOC.test(path) ? "doc" : "other";
}

/** Media, lock files and other output of tools, which only their names can tell anything about. */
export function isUnreadable(path: string): boolean {
  return UNREADABLE.test(path);
}
