import { readFileSync } from "node:fs";
import { Draft } from "../../context/writer/draft.js";
import { transact, type Receipt } from "../../context/writer/transact.js";
import { packageFile } from "../../platform/build-info.js";
import { badUsage, CmapError, docWarnings } from "../../platform/errors.js";
import { statOf } from "../../platform/files.js";
import { sha256 } from "../../platform/hash.js";
import { foldersAbove, normalisePath, parentOf } from "../../platform/paths.js";
import { projectPath, type Project } from "../../platform/project.js";
import { fillTemplate } from "../../platform/templates.js";
import { ENGLISH } from "../page/labels/en.js";
import { CHINESE } from "../page/labels/zh-cn.js";
import { readViewData } from "./data.js";
import type { UiLanguage, ViewData } from "./model.js";
import type { Layers } from "./unreviewed.js";

function bundled(name: string): { text: string; hash: string } {
  const text = readFileSync(packageFile(`dist/${name}`), "utf8");
  return { text, hash: Buffer.from(sha256(text), "hex").toString("base64") };
}

/** The whole page. The project's text enters only as JSON, and the page's policy lets only its own script run. */
function pageHtml(data: ViewData): string {
  const [script, style] = [bundled("page.js"), bundled("page.css")];
  return fillTemplate("view/index.html", {
    lang: data.lang,
    noScript: (data.lang === "zh-CN" ? CHINESE : ENGLISH).noScript,
    // With no `<`, nothing in the data can end its element.
    data: JSON.stringify(data).replaceAll("<", "\\u003c"),
    script: script.text,
    scriptHash: script.hash,
    style: style.text,
    styleHash: style.hash,
  });
}

export interface ViewOptions extends Layers {
  /** A folder for `index.html`, or a file that ends in `.html`. Default `_cmap-view`. */
  out?: string;
  /** The language of the labels. Facts are never translated. Default `en`. */
  uiLang?: UiLanguage;
}

export interface ViewExport extends Receipt {
  path: string;
  modules: number;
  /** Docs that could not be read, and so are not on the page. */
  warnings: string[];
}

export interface ViewCheck {
  path: string;
  exists: boolean;
  upToDate: boolean;
}

const DEFAULT_PAGE = "_cmap-view/index.html";
const DATA_ELEMENT = /^\s*<script type="application\/json" id="cmap-view-data">/m;
/** The second is cmap 0.2's. */
const SIGNATURE = /^<meta name="generator" content="cmap view">|"schemaVersion":\s*"cmap\.view\./m;

export function pagePath(project: Project, out?: string): string {
  if (out === undefined) return DEFAULT_PAGE;
  const fix = "Give --out a folder, or a file that ends in .html.";
  if (out.trim() === "") throw badUsage("--out is empty.", fix);
  const named = projectPath(project, out);
  const path = /\.html?$/i.test(named) ? named : normalisePath(`${named}/index.html`);
  const file = foldersAbove(parentOf(path)).find((folder) => statOf(`${project.root}/${folder}`)?.isFile());
  if (file) throw badUsage(`${file} is a file, so it cannot hold the page.`, fix);
  return path;
}

/** Writes the review page: one HTML file that works offline. Refuses to replace a page that cmap did not write. */
export async function exportView(project: Project, options: ViewOptions = {}): Promise<ViewExport> {
  const path = pagePath(project, options.out);
  const data = await readViewData(project, options.uiLang ?? "en", options);
  return transact(project.root, {}, (draft) => {
    const existing = draft.read(path, Infinity);
    if (existing && !(DATA_ELEMENT.test(existing) && SIGNATURE.test(existing))) {
      const [message, fix] = ["cmap did not write this file.", "Name another place with --out, or remove the file."];
      throw new CmapError({ code: "not-our-file", message, path, fix });
    }
    draft.writeBytes(path, Buffer.from(pageHtml(data)));
    const warnings = docWarnings(data.context);
    return { path, modules: data.pages.length, warnings };
  });
}

/** Whether {@link exportView} with the same options would leave the page as it is. Writes nothing. */
export async function checkView(project: Project, options: ViewOptions = {}): Promise<ViewCheck> {
  const path = pagePath(project, options.out);
  const html = pageHtml(await readViewData(project, options.uiLang ?? "en", options));
  const existing = new Draft(project.root).read(path, Infinity);
  return { path, exists: existing !== undefined, upToDate: existing === html };
}
