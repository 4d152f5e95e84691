import { givenScope } from "../../../context/scope.js";
import { EXPORT_MARK } from "../../../context/syntax/managed-block.js";
import { buildOwnership, holderOf } from "../../../graph/ownership.js";
import { statOf } from "../../../platform/files.js";
import { leavesRoot, normalisePath } from "../../../platform/paths.js";
import { importsIn } from "../../../platform/rule-imports.js";
import { shellQuote } from "../../../platform/text.js";
import { checkCommandsIn, soleModule, type Adapter, type Finding, type ForeignDoc, type Withheld } from "../adapter.js";
import { relinker } from "../links.js";
import { folderOf, isTopicFile, RULE_FILE, RULE_FORMATS, scopeOfFile } from "./files.js";
import { confidenceOf, kindOf, wholeText } from "./judge.js";
import { asPlainMarkdown } from "./layout.js";
import { LONGEST_RULE, piecesOf, type Piece } from "./passages.js";
import { binds, CONDITION, negates, stanceOf, wordCount } from "./wording.js";

/** A command in a folder's own AGENTS.md is meant to run there, and verify commands run from the root. */
function fromRoot(command: string, folder: string): string {
  if (folder === ".") return command;
  const where = shellQuote(folder);
  return /^npm [^&|;]+$/.test(command) ? `npm --prefix ${where}${command.slice(3)}` : `cd ${where} && ${command}`;
}

/** "Never run `npm test`" names a command that nobody wants run. */
function commandsIn({ text, form, headings, labels }: Piece): string[] {
  const around = [...headings, ...labels, ...(form === "code" ? [] : [text])];
  if (form === "row" || around.some((words) => negates(words) || /\bask\b/i.test(words))) return [];
  return checkCommandsIn({ text, isCode: form === "code" });
}

/** The title of such a file is the project's name. */
const NO_TOPIC = /\/[\d_-]*(base|general|global|main|core|common|default|project|index|rules)\.[^/]+$/i;

/** The heading that names the file, and so is no part of a rule. Over one topic with no scope, it is that scope. */
function withoutTitle(doc: ForeignDoc, pieces: Piece[], isScoped: boolean): Piece[] {
  const [first, ...others] = doc.tree.children.filter((node) => node.type === "heading");
  const hasTitle = first?.depth === 1 && (others.every(({ depth }) => depth > 1) || pieces.length === 0);
  const title = pieces.find(({ headings }) => headings.length > 0)?.headings[0] ?? "";
  if (
    !hasTitle ||
    negates(title) ||
    CONDITION.test(title) ||
    (isTopicFile(doc.path) && !isScoped && !NO_TOPIC.test(doc.path))
  )
    return pieces;
  // What kind of text stands directly below it still counts.
  const stance = stanceOf(title);
  return pieces.map((piece) => {
    const plain = piece.headings.length === 1 && stance && { rule: "Rules", trap: "Traps" }[stance as string];
    const isKept = stance === "todo" || (stance === "setup" && piece.headings.length === 1);
    return isKept ? piece : { ...piece, headings: plain ? [plain] : piece.headings.slice(1) };
  });
}

/** The folder that a heading such as "Server (`apps/api/`)", or an opening such as "In `src/db`,", confines a rule to. */
function placeNamed({ headings, text }: Piece, folder: string, root: string): string | undefined {
  const inHeadings = headings
    .filter((one) => !binds(one))
    .flatMap((one) => /(?:^|\(|\bin )([\w@.-]*\/[\w@./-]*)\)?$/.exec(one)?.[1] ?? []);
  const opening = /^(?:In|Inside|Under|Within) `([\w@./-]+)`,/.exec(text)?.slice(1) ?? [];
  return [...inHeadings, ...opening]
    .map((name) => normalisePath(`${folder}/${name}`))
    .findLast((path) => path !== "." && !leavesRoot(path) && statOf(`${root}/${path}`)?.isDirectory());
}

/** Agents' rule files: orders become constraints, warnings traps, and check commands verify commands. */
export const rulesAdapter: Adapter = {
  usual: RULE_FILE,
  formats: RULE_FORMATS,
  asMarkdown: asPlainMarkdown,
  imports: ({ body, path }) => importsIn(body, path),
  read(doc, { root, context, importer = doc }) {
    if (/(^|\/)skills\/cmap\//.test(doc.path) || doc.body.includes(EXPORT_MARK)) return [];
    const scope = scopeOfFile(importer);
    const folder = folderOf(importer.path);
    const relink = relinker(doc, root);
    const owner = holderOf(
      buildOwnership(context.modules.filter(({ paths }) => !paths.includes("."))),
      scope.appliesTo,
    );
    const pieces = withoutTitle(doc, piecesOf(doc), scope.appliesTo.length > 0 || !!scope.when);
    return pieces.flatMap((piece): (Finding | Withheld)[] => {
      const { line, endLine } = piece;
      const checks = commandsIn(piece).map((command): Finding => ({
        change: {
          kind: "verify",
          module: owner,
          command: fromRoot(command, isTopicFile(importer.path) ? "." : folder),
        },
        line,
      }));
      // A host's folder of rules is a heading over all that it holds.
      const kind = kindOf(isTopicFile(doc.path) ? { ...piece, headings: ["Rules", ...piece.headings] } : piece);
      const text = relink(wholeText(piece, [...scope.appliesTo, scope.when].join(" ")));
      // "Run `npm test`" says no more than its verify command.
      if (!kind || (checks.length > 0 && !binds(text) && !CONDITION.test(text) && wordCount(piece.text) < 8))
        return checks;
      if (piece.text.length > LONGEST_RULE) return [{ line, reason: "too long for one fact" }, ...checks];
      const place = scope.appliesTo.every((path) => path === folder) ? placeNamed(piece, folder, root) : undefined;
      const appliesTo = place ? [place] : scope.appliesTo;
      // A trap is about the code that it names. A rule that names code is as often for all the rest.
      const module = kind === "trap" && appliesTo.length === 0 ? soleModule(text, context) : undefined;
      const change = { kind, module, text, ...givenScope({ ...scope, appliesTo }) };
      return [{ change, line, endLine, confidence: confidenceOf(text, kind, appliesTo.length > 0) }, ...checks];
    });
  },
};
