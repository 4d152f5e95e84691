import { readFileSync } from "node:fs";
import { Draft } from "../../context/writer/draft.js";
import { transact, type Receipt } from "../../context/writer/transact.js";
import { packageFile } from "../../platform/build-info.js";
import { CmapError, docWarnings } from "../../platform/errors.js";
import { sha256 } from "../../platform/hash.js";
import { sortedBy } from "../../platform/order.js";
import { normalisePath, parentOf } from "../../platform/paths.js";
import type { Project } from "../../platform/project.js";
import { isRecord } from "../../platform/record.js";
import { fillTemplate } from "../../platform/templates.js";
import { requireFolder, typedPath } from "../destination.js";
import { ENGLISH } from "../page/labels/en.js";
import { CHINESE } from "../page/labels/zh-cn.js";
import { readViewData } from "./data.js";
import type { Layers, UiLanguage, ViewData } from "./model.js";

function bundled(name: string): { text: string; hash: string } {
  const text = readFileSync(packageFile(`dist/${name}`), "utf8");
  return { text, hash: Buffer.from(sha256(text), "hex").toString("base64") };
}

/** A doc that comes from the cache has its keys in another order than one that was just parsed. */
function withSortedKeys(_: string, value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(sortedBy(Object.entries(value), ([key]) => key)) : value;
}

/** The whole page. The project's text enters only as JSON, and the page's policy lets only its own script run. */
function pageHtml(data: ViewData): string {
  const [script, style] = [bundled("page.js"), bundled("page.css")];
  return fillTemplate("view/index.html", {
    lang: data.lang,
    noScript: (data.lang === "zh-CN" ? CHINESE : ENGLISH).noScript,
    // With no `<`, nothing in the data can end its element.
    data: JSON.stringify(data, withSortedKeys).replaceAll("<", "\\u003c"),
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
  /** Absent unless the inbox is on the page. */
  candidates?: number;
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
  const named = typedPath(project, out, fix);
  const path = /\.html?$/i.test(named) ? named : normalisePath(`${named}/index.html`);
  requireFolder(project, parentOf(path), fix);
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
    return { path, modules: data.pages.length, candidates: data.inbox?.candidates.length, warnings };
  });
}

/** Whether {@link exportView} with the same options would leave the page as it is. Writes nothing. */
export async function checkView(project: Project, options: ViewOptions = {}): Promise<ViewCheck> {
  const path = pagePath(project, options.out);
  const html = pageHtml(await readViewData(project, options.uiLang ?? "en", options));
  const existing = new Draft(project.root).read(path, Infinity);
  return { path, exists: existing !== undefined, upToDate: existing === html };
}
