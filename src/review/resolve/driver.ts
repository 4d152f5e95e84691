// git's merge driver. It sees one file at a time, so what spans files is left to `resolve`.
import fs from "node:fs";
import { CONTEXT, PATHS } from "../../context/layout.js";
import { decodeVerbatim, encodeVerbatim } from "../../context/writer/encoding.js";
import { badUsage, noSuchFile } from "../../platform/errors.js";
import { readBytes, realPath } from "../../platform/files.js";
import { isWithin } from "../../platform/paths.js";
import { mergeFile } from "./file.js";
import { each, type Remarks, type Three } from "./three-way.js";

/** Merges git's three temporary files into ours. `name` is the file's path from the top of the repository. */
export function driveMerge(files: Three<string>, name: string): Remarks {
  const folderAt = (file: string): number => `/${file.replaceAll("\\", "/")}`.lastIndexOf(`/${CONTEXT}/`);
  if (folderAt(name) < 0 || folderAt(realPath(files.ours)) >= 0)
    throw badUsage(`--driver merges git's temporary copies of a file under ${CONTEXT}/.`, "Run: cmap resolve");
  const path = name.slice(folderAt(name));
  const bytes = each(files, (file) => {
    const held = readBytes(file, Infinity);
    if (!held) throw noSuchFile(file);
    return held;
  });
  const { text, conflicts, notes } = mergeFile(each(bytes, decodeVerbatim), path);
  fs.writeFileSync(files.ours, encodeVerbatim(bytes.ours, text, path));
  const rebuild = isWithin(path, PATHS.graph) ? ["Both branches changed the graph. Afterwards, run: cmap resolve"] : [];
  return { conflicts, notes: [...notes, ...rebuild] };
}
