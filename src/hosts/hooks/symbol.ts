import path from "node:path";
import type { Context } from "../../context/model.js";
import { readStore } from "../../context/read.js";
import { readIndex } from "../../evidence/index/load.js";
import { declarationsNamed } from "../../evidence/queries/find.js";
import { readsImportsOf, unreadUsers } from "../../evidence/queries/unread.js";
import { buildOwnership } from "../../graph/ownership.js";
import { importersOf, originsOf } from "../../languages/import-graph.js";
import { qualifiedName, type CodeIndex, type Declaration } from "../../languages/model.js";
import { productionFirst, rolesUnder } from "../../languages/roles.js";
import { cmapIn } from "../../memories/command.js";
import { pathThrough } from "../../memories/names.js";
import { readJoined } from "../../memories/read.js";
import { treesOf, type Checkout } from "../../platform/checkouts.js";
import { statOf } from "../../platform/files.js";
import { someOf } from "../../platform/lists.js";
import { hasContext } from "../../platform/project.js";
import { redact } from "../../platform/redact.js";
import { clip } from "../../platform/text.js";
import type { HookRun } from "./assist.js";

const MOST_CHARACTERS = 1200;
const MOST_DECLARATIONS = 3;
const MOST_CHECKOUTS = 2;

/** The files that name it and import it, through any barrel. For a member: that import its file. No type is checked. */
function usersOf(index: CodeIndex, home: string, { name, container }: Declaration): string[] {
  const direct = new Set(importersOf(index, home));
  const takes = (origin: { path: string; name: string }): boolean =>
    origin.path === home && (container !== undefined || [name, "default", "*"].includes(origin.name));
  const users = [...index.files.values()].filter(
    (file) =>
      file.path !== home &&
      file.mentions(name) &&
      ((direct.has(file.path) && (container !== undefined || file.imports.some(({ implicit }) => implicit))) ||
        file.imports.some((item) => item.kind !== "reexport" && originsOf(index, item).some(takes))),
  );
  return productionFirst(
    index.roles,
    users.map((file) => file.path),
  );
}

function listWithin(files: string[], room: number): string {
  for (let count = Math.min(files.length, 40); count > 0; count--) {
    const text = someOf(files, count);
    if (text.length <= room) return text;
  }
  return `${files.length} files`;
}

async function noteIn(
  { root, folder }: Checkout,
  name: string,
  context: Context,
  run: HookRun,
): Promise<string | undefined> {
  const index = readIndex(root, rolesUnder((await readStore(root)).policy.roles));
  if (!index) return void (await run.refreshIndex());
  const fromHere = (file: string): string => pathThrough(folder, file);
  const found = declarationsNamed(index, [name], 0).filter(
    ({ path: file, declaration }) =>
      !declaration.local && declaration.kind !== "property" && statOf(path.join(root, file)),
  );
  if (found.length === 0) return undefined;
  const ownership = buildOwnership(context.modules);
  const shown = found.slice(0, MOST_DECLARATIONS);
  const title = `cmap's code index on ${name} (unreviewed; it may trail the latest edit):`;
  const homes = shown.map(({ path: file }) => file);
  const isPartial = !homes.every(readsImportsOf) || unreadUsers(index, homes, [name]).length > 0;
  const footer = [
    found.length > shown.length && `${found.length - shown.length} more: ${cmapIn(folder)} code find ${name}`,
    isPartial && "Code whose imports cmap cannot read may use it too.",
  ]
    .filter(Boolean)
    .join("\n");
  const share = Math.floor((MOST_CHARACTERS - title.length - footer.length - 1) / shown.length) - 1;
  const lines = shown.map(({ path: file, declaration }) => {
    const owner = ownership.ownerOf(fromHere(file));
    const place = `- ${declaration.kind} ${qualifiedName(declaration)} at ${fromHere(file)}:${declaration.line}${owner ? `, module ${owner}` : ""}.`;
    const users = usersOf(index, file, declaration).map(fromHere);
    const label = " Used in: ";
    const rest = users.length > 0 ? label + listWithin(users, share - place.length - label.length) : "";
    return clip(redact(place + rest), share);
  });
  return [title, ...lines, footer].filter(Boolean).join("\n");
}

/** Where a name is declared, who owns it and which files use it, from the stored index alone. */
export async function symbolNote(run: HookRun, name: string): Promise<string | undefined> {
  const { context } = await readJoined(run.project.root, { survey: "stored" });
  const notes: string[] = [];
  for (const tree of treesOf(run.project.root).filter(({ root }) => hasContext(root))) {
    const note = await noteIn(tree, name, context, run);
    if (note && notes.push(note) === MOST_CHECKOUTS) break;
  }
  return notes.join("\n") || undefined;
}
