import { jsonFences } from "../../context/syntax/json-fences.js";
import { fileList, type Fields } from "../../inbox/operation.js";
import { attempt, CmapError } from "../../platform/errors.js";
import { parseJson } from "../../platform/json.js";
import { LIMITS, tooLarge } from "../../platform/limits.js";
import { projectPath } from "../../platform/project.js";
import { citedFile } from "../cited-files.js";

/** A patch's JSON: bare, or in the first `json` fence of a Markdown text. Errors give the line in `text`. */
export function patchJson(text: string, where: { path?: string; exitCode: 1 | 2 }): unknown {
  if (Buffer.byteLength(text) > LIMITS.document) throw tooLarge("The patch", LIMITS.document, where.path);
  const clean = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  if (/^\s*(\{|\[\s*[{[\]])/.test(clean)) return parseJson(clean, where);
  const fences = jsonFences(clean, where.path ?? "stdin");
  const fence = fences.find(({ labelled }) => labelled) ?? fences[0];
  if (fence) return parseJson(fence.text, where);
  const fix = "Send one JSON object, bare or in a ```json fence.";
  throw new CmapError({ code: "bad-patch", message: "There is no patch in this text.", fix, ...where });
}

const PATH_FIELDS = [
  "path",
  "paths",
  "file",
  "files",
  "changed_files",
  "changedFiles",
  "replacement",
  "doc",
  "appliesTo",
  "applies_to",
];

/** A path of a patch, from the root. One outside the project refuses the whole patch. */
export function patchPath(root: string, path: string, field: string): string {
  const inside = attempt(() => projectPath({ root, cwd: root }, path));
  if (typeof inside === "string") return inside;
  const message = `The patch is refused, for "${field}": ${inside.message}`;
  throw new CmapError({ ...inside.toJSON(), message, exitCode: 1 });
}

/** The fields with each path given from the root. Throws where a path, or one in `evidence`, leaves the project. */
export function withProjectPaths<T extends Fields>(root: string, fields: T, evidence: string[], within: string): T {
  for (const file of evidence.flatMap((line) => citedFile(line) ?? [])) patchPath(root, file, `${within}.evidence`);
  const settled = PATH_FIELDS.filter((name) => fields[name] !== undefined).map((name) => {
    const settle = (path: unknown): unknown =>
      typeof path === "string" && path.trim() ? patchPath(root, path, `${within}.${name}`) : path;
    const value = /files/i.test(name) ? fileList(fields[name]) : fields[name];
    return [name, Array.isArray(value) ? value.map(settle) : settle(value)] as const;
  });
  return { ...fields, ...Object.fromEntries(settled) };
}
