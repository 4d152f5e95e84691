import { isWithin, nameOf, parentOf } from "../../platform/paths.js";
import { ADAPTERS } from "../adapters/index.js";
import { PREFIX } from "../rule-export/layout.js";

/** No host finds this folder by itself; it is for any agent that is pointed at it. */
export const SKILL_PACK = ".cmap/skills/cmap";

const WORKFLOW = /^\.github\/workflows\/cmap(-.*)?\.yml$/;

/** Whether `install` or `rules export` writes to this path. Such a file is for a host, and needs no module. */
export function isHostFile(path: string): boolean {
  const isForHost = Object.values(ADAPTERS).some(({ rules, skill, hooks, extension, mcp, scopedRules }) => {
    const servers = [mcp ?? []].flat().flatMap((file) => [file.path, file.preferredPath]);
    const isExport = parentOf(path) === scopedRules?.folder && nameOf(path).startsWith(PREFIX);
    return (
      [rules.path, hooks?.settings, extension?.path, ...servers].includes(path) || isWithin(path, skill) || isExport
    );
  });
  return isForHost || isWithin(path, SKILL_PACK) || WORKFLOW.test(path);
}
