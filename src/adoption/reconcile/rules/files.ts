// The files in which hosts look for rules, and where each file's rules hold.
import type { FactScope } from "../../../context/model.js";
import { unique } from "../../../platform/order.js";
import { leavesRoot, normalisePath } from "../../../platform/paths.js";
import { oneLine } from "../../../platform/text.js";
import { frontField, type ForeignDoc } from "../adapter.js";

/** One file for all of a folder's rules. */
const MAIN_FILE =
  /(?:\.(?:claude|gemini|codex)\/)?(?:AGENTS?(?:\.override)?|CLAUDE|GEMINI|QWEN|WARP|CRUSH)\.md|\.(?:cursor|windsurf|cline|roo)?rules|\.goosehints|(?:\.github\/)?copilot-instructions\.md|\.junie\/guidelines\.md/;
/** A folder with a file for each topic. */
const TOPIC_FILE =
  /(?:\.(?:cursor|claude|windsurf|devin|roo|kilocode|continue|augment|amazonq|trae|agents?|aiassistant)\/rules|\.clinerules(?!\/(?:workflows|hooks|skills)\/)|\.kiro\/steering|\.github\/instructions)\/.+/;

export const RULE_FILE = new RegExp(`(?:^|/)(?:${MAIN_FILE.source}|${TOPIC_FILE.source})$`);
export const RULE_FORMATS = /\.(mdc?|markdown|[a-z]*rules|goosehints)$|rules\/.*\.txt$/i;

/** The commonest, from the folder whose rules they hold. */
export const USUAL_RULE_FILES = [
  "AGENTS.md",
  "AGENT.md",
  "CLAUDE.md",
  ".claude/CLAUDE.md",
  "GEMINI.md",
  "CRUSH.md",
  ".cursorrules",
  ".windsurfrules",
  ".github/copilot-instructions.md",
];

export function isTopicFile(path: string): boolean {
  return TOPIC_FILE.test(path);
}

/** The folder whose rules a file holds. A file that no host looks for says nothing by its place. */
export function folderOf(path: string): string {
  const folder = path.slice(0, RULE_FILE.exec(path)?.index ?? 0);
  return folder.replace(/(^|\/)\.(github|agents?|ai)$/, "") || ".";
}

/** The globs in a YAML list or a line with commas. A comma between braces is the glob's own. */
function globsIn(value: string): string[] {
  const bare = value.replace(/(^|\s)#.*/g, "").replace(/^\s*\[([^]*)\]\s*$/, "$1");
  const items = bare.replace(/^\s*- /gm, "").match(/(?:\{[^{}]*\}|[^,\n"'])+/g) ?? [];
  return items
    .flatMap((item) => (item.includes("{") || !/\*.* .*\*/.test(item) ? item.trim() : item.split(" ")))
    .filter((item) => !/^([>|]-?|null|~|)$/.test(item));
}

/** Where a file's rules hold: its globs, else its folder; and when, if the host picks the file by its description. */
export function scopeOfFile(doc: ForeignDoc): Pick<FactScope, "appliesTo" | "when"> {
  const folder = folderOf(doc.path);
  const isAlways = /^(true|always(_on|_apply)?)\b/i.test(
    ["alwaysApply", "trigger", "inclusion", "type"].map((key) => frontField(doc, key)).find(Boolean) ?? "",
  );
  const key = ["globs", "applyTo", "paths", "fileMatchPattern"].find((name) => frontField(doc, name));
  const written = key && !(isAlways && key === "globs") ? globsIn(frontField(doc, key) ?? "") : [];
  const placed = (glob: string): string => {
    // Only in `paths` does a bare name mean a file at the top.
    const pattern = key !== "paths" && /^[^/]*[*.][^/]*$/.test(glob) ? `**/${glob}` : glob;
    const whole = normalisePath(pattern.startsWith(`${folder}/`) ? pattern : `${folder}/${pattern}`);
    return whole.replace(/(\*\*\/)+/g, "**/").replace(/(^|\/)\*\*(\/\*\*?(\.\*)?)?$/, "") || ".";
  };
  const globs = unique(written.filter((glob) => !glob.startsWith("!")).map(placed)).filter((glob) => !leavesRoot(glob));
  const places = globs.length > 0 ? globs : [folder];
  const excepted = written.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const isPicked = !isAlways && globs.length === 0 && isTopicFile(doc.path) && !doc.path.includes(".claude/");
  const description = isPicked ? oneLine(frontField(doc, "description")?.replace(/^[>|][-+]?/, "") ?? "") : "";
  const when =
    excepted.length > 0 ? `outside ${excepted.join(", ")}` : description.replace(/^.{0,40}?\bwhen(ever)? /i, "");
  return { appliesTo: places.includes(".") ? [] : places, when: /\p{L}/u.test(when) ? when : undefined };
}
