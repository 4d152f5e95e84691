import type { Context } from "../../context/model.js";
import { startLine } from "../../context/syntax/markdown.js";
import { buildOwnership } from "../../graph/ownership.js";
import { unique } from "../../platform/order.js";
import { parentOf } from "../../platform/paths.js";
import { shellQuote } from "../../platform/text.js";
import {
  checkCommandsIn,
  frontField,
  passagesOf,
  soleModule,
  type Adapter,
  type Finding,
  type ForeignDoc,
  type Passage,
} from "./adapter.js";

const RULE_FILE =
  /(^|\/)((AGENTS|CLAUDE|GEMINI)\.md|\.cursorrules|\.(cursor|claude)\/rules\/.+|copilot-instructions\.md)$/;
const TRAP =
  /\b(gotchas?|pitfalls?|traps?|caveats?|careful|beware|warning|known issues?|silently)\b|陷阱|注意|小心|坑/i;
const RULE = /\b(must|never|always|do not|don['’]t|avoid|should|prefer|ensure|make sure)\b|必须|禁止|不要|不得|务必/i;
const ORDER = /^\W*(use|keep|write|follow|add|put|run|no|only)\b/i;
const RULE_HEADING = /\b(rules?|conventions?|guidelines?|constraints?|style|standards?)\b|规则|规范|约束/i;
/** A longer passage is an explanation, and would crowd a brief. */
const LONGEST_RULE = 500;

function kindOf({ text, heading, isItem, isCode }: Passage): "trap" | "constraint" | undefined {
  // A passage that ends in a colon means nothing without what follows it.
  if (isCode || text.length > LONGEST_RULE || /[:：]\**$/.test(text)) return undefined;
  if (TRAP.test(text) || (isItem && TRAP.test(heading))) return "trap";
  return RULE.test(text) || (isItem && (RULE_HEADING.test(heading) || ORDER.test(text))) ? "constraint" : undefined;
}

/** The module that a whole file is for: the owner of its globs, or of its folder. */
function scopeOf(doc: ForeignDoc, { modules }: Context): string | undefined {
  const ownership = buildOwnership(modules.filter(({ paths }) => !paths.includes(".")));
  const globs = (frontField(doc, "globs") ?? frontField(doc, "paths"))?.match(/[^\s"',[\]]+\/[^\s"',[\]]*/g);
  const places = globs?.map((glob) => glob.replace(/[*{].*/, "")) ?? [parentOf(doc.path)];
  const owners = unique(places.map((place) => ownership.ownerOf(place)));
  return owners.length === 1 ? owners[0] : undefined;
}

/** A command in a folder's own AGENTS.md is meant to run there, and verify commands run from the root. */
function fromRoot(command: string, { path }: ForeignDoc): string {
  const folder = parentOf(path);
  if (folder === "." || /(^|\/)\./.test(folder) || !/(AGENTS|CLAUDE|GEMINI)\.md$/.test(path)) return command;
  const where = shellQuote(folder);
  return /^npm [^&|;]+$/.test(command) ? `npm --prefix ${where}${command.slice(3)}` : `cd ${where} && ${command}`;
}

/** The lines that `cmap install` wrote, which are not the project's memory. */
function ownBlock({ tree }: ForeignDoc): (line: number) => boolean {
  const [start = Infinity, end = Infinity] = ["start", "end"].map((edge) => {
    const marker = tree.children.find((node) => node.type === "html" && node.value.includes(`<!-- cmap:${edge} -->`));
    return marker && startLine(marker);
  });
  return (line) => line >= start && line <= end;
}

/** AGENTS.md, CLAUDE.md and Cursor's rules: orders become constraints, warnings traps, and check commands verify commands. */
export const rulesAdapter: Adapter = {
  usual: RULE_FILE,
  read(doc, context) {
    const scope = scopeOf(doc, context);
    const isOwn = ownBlock(doc);
    return passagesOf(doc)
      .filter(({ line }) => !isOwn(line))
      .flatMap((passage): Finding[] => {
        const { text, line } = passage;
        const module = soleModule(text, context) ?? scope;
        const kind = kindOf(passage);
        // "Never run `npm test`" names a command that nobody wants run.
        const isForbidden = !passage.isCode && /\b(never|not|don['’]t|avoid)\b/i.test(text);
        const commands = isForbidden ? [] : checkCommandsIn(passage);
        const fact: Finding[] =
          kind && (commands.length === 0 || RULE.test(text)) ? [{ change: { kind, module, text }, line }] : [];
        return [
          ...fact,
          ...commands.map((command): Finding => ({
            change: { kind: "verify", module: scope, command: fromRoot(command, doc) },
            line,
          })),
        ];
      });
  },
};
