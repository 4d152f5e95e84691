// Adding a link trusts its maintainers, so it is a person's change.
import path from "node:path";
import { removeField, setField, type Source } from "../context/edit/front-matter.js";
import { PATHS } from "../context/layout.js";
import { DEFAULT_POLICY, LINK_NAME, LINK_NAME_RULE } from "../context/policy.js";
import { requireContext, strictPolicy } from "../context/read.js";
import { keyOf } from "../context/syntax/yaml.js";
import type { CanonicalDraft } from "../context/writer/canonical.js";
import type { WriteOptions } from "../context/writer/transact.js";
import { splitId } from "../memories/names.js";
import { nestedMemories } from "../memories/read.js";
import { badUsage, CmapError } from "../platform/errors.js";
import { pathFrom, realPath } from "../platform/files.js";
import { normalisePath } from "../platform/paths.js";
import { holdsMemory, type Project } from "../platform/project.js";
import { unknownName } from "../platform/suggest.js";
import { reviewedChange, type Recorded } from "./reviewed-change.js";

type Changed = Promise<Recorded & { summary: string }>;

const POLICY_START = `version: ${DEFAULT_POLICY.version}\n`;

function editPolicy(draft: CanonicalDraft, edit: (source: Source) => string): void {
  const text = draft.read(PATHS.policy) ?? POLICY_START;
  draft.write(PATHS.policy, edit({ path: PATHS.policy, text: /(^|\n)$/.test(text) ? text : `${text}\n` }));
}

/** The way from the root to a typed folder. A symlink stays, since a package manager points it anew at each update. */
function wayTo({ root, cwd }: Project, typed: string): string {
  const given = typed.includes("\0") ? "" : typed.replaceAll("\\", "/").replace(/\/\.context\/?$/, "");
  const folder = given && [cwd, root].map((start) => path.resolve(start, given)).find(holdsMemory);
  if (!folder) {
    const fix = "Name a folder that holds a .context/. cmap fetches nothing: clone or install it first.";
    throw new CmapError({ code: "no-memory-there", message: `"${typed}" holds no memory.`, fix });
  }
  if (realPath(folder) === root) throw badUsage("A project cannot link itself.", "Name another project's folder.");
  return pathFrom(root, folder);
}

/** Links the memory in `folder` under a name, in policy.yml. That memory is only ever read. */
export async function addLink(
  project: Project,
  typedName: string,
  folder: string,
  options: WriteOptions = {},
): Changed {
  requireContext(project.root);
  const name = typedName.normalize("NFC");
  if (!LINK_NAME.test(name)) throw badUsage(`"${name}" cannot name a link.`, LINK_NAME_RULE);
  const way = wayTo(project, folder);
  const nested = await nestedMemories(project.root);
  if (nested.some((other) => other.name === name && other.folder !== way))
    throw badUsage(`A nested memory is called "${name}".`, "Choose another name.");
  return reviewedChange(project.root, { ...options, action: "link-add" }, async (draft) => {
    const links = Object.entries(strictPolicy(await draft.store()).links);
    const twin = links.find(([known, link]) => keyOf(known) === keyOf(name) || normalisePath(link) === way);
    if (twin?.[0] === name && normalisePath(twin[1]) === way) return { summary: `${name} is linked already.` };
    if (twin) {
      const message = `The link "${twin[0]}" leads to ${twin[1]} already.`;
      throw new CmapError({
        code: "link-exists",
        message,
        fix: `To replace it, first run: cmap link remove ${twin[0]}`,
      });
    }
    editPolicy(draft, (source) => setField(source, ["links", name], way));
    return { summary: `Linked ${name} to ${way}.` };
  });
}

/** Removes a link. `warnings` names the relations that now lead nowhere. */
export async function removeLink(
  { root }: Project,
  name: string,
  options: WriteOptions = {},
): Promise<Awaited<Changed> & { warnings: string[] }> {
  requireContext(root);
  return reviewedChange(root, { ...options, action: "link-remove" }, async (draft) => {
    const store = await draft.store();
    const names = Object.keys(strictPolicy(store).links);
    if (!names.includes(name))
      throw unknownName("unknown-link", "No link is called", name, names, "See: cmap link list");
    editPolicy(draft, (source) => removeField(source, names.length > 1 ? ["links", name] : ["links"]));
    const warnings = store.context.modules.flatMap(({ docPath, relations }) =>
      relations
        .filter(({ target }) => splitId(target)?.origin === name)
        .map(
          ({ target, line }) =>
            `${docPath}:${line} still names ${target}, so \`cmap verify\` fails until it is removed.`,
        ),
    );
    return { summary: `Removed the link ${name}.`, warnings };
  });
}
