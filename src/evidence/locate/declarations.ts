// One level below files: the functions and classes that a task is likely to change.
import { sumOf } from "../../platform/order.js";
import { highest } from "./evidence.js";
import { sectionsOf, type Section } from "./file-index.js";
import type { ScoredFile } from "./score.js";
import type { Evidence } from "./signals.js";
import { WEIGHTS } from "./weights.js";

export interface LikelyDeclaration {
  name: string;
  /** The class or function that holds it. */
  container?: string;
  kind: Section["kind"];
  path: string;
  line: number;
  endLine: number;
}

type DeclarationSignal = keyof typeof WEIGHTS.declaration;

export interface Candidate extends Section {
  file: number;
  signals: Record<DeclarationSignal, number>;
}

const MOST_FILES = 8;
/** Of one file, those whose words match best. */
const MOST_IN_FILE = 60;
const CONSTRUCTOR = /^(__init__|__new__|new|init|initialize)$/;

/** @public For `bench/routing-fit.mjs`. */
export function fileSignal(score: number): number {
  return Math.log(score + 1e-4);
}

function candidatesIn({ ground, sections, mentions }: Evidence, { file, score }: ScoredFile): Candidate[] {
  const [from, to] = [ground.firstSections[file] as number, ground.firstSections[file + 1] as number];
  const { whole, title } = sections;
  const matches = whole.text
    .slice(from, to)
    .map((text, at) => text + (whole.name[from + at] as number) + (whole.holder[from + at] as number));
  const matching = highest(matches, MOST_IN_FILE);
  const all = matching.length > 0 ? sectionsOf(ground.index, file) : [];
  const bestHere = matching.reduce((best, at) => Math.max(best, whole.text[from + at] as number), 0.1);
  const { names, frames } = mentions;
  const said = (name: string): number => Math.max(names.title.get(name) ?? 0, names.prose.get(name) ?? 0);
  return matching.map((at) => {
    const section = all[at] as Section;
    const { name, holder, kind, line, endLine } = section;
    const isHolder = all[at + 1]?.holder === name;
    const signals = {
      file: fileSignal(score),
      rivals: Math.log(matching.length),
      text: (whole.text[from + at] as number) / bestHere,
      name: Math.sqrt(whole.name[from + at] as number),
      holder: Math.sqrt(whole.holder[from + at] as number),
      titleText: title.text[from + at] as number,
      titleName: title.name[from + at] as number,
      said: said(name),
      inSample: names.code.get(name) ?? 0,
      holderSaid: said(holder),
      inTrace: frames.has(name) ? 1 : 0,
      threw: frames.get(name) ?? 0,
      lines: isHolder ? 0 : Math.log(1 + endLine - line),
      holds: isHolder ? 1 : 0,
      callable: kind === "function" ? 1 : 0,
      builds: CONSTRUCTOR.test(name) ? 1 : 0,
    };
    return { ...section, file, signals };
  });
}

/** The declarations of the first files that have any word of the task. @public For `bench/routing-fit.mjs`. */
export function candidatesOf(evidence: Evidence, files: ScoredFile[]): Candidate[] {
  return files.slice(0, MOST_FILES).flatMap((file) => candidatesIn(evidence, file));
}

/** Best first. @public For `bench/routing-fit.mjs`. */
export function rankDeclarations(candidates: Candidate[], weights = WEIGHTS.declaration): Candidate[] {
  const names = Object.keys(weights) as DeclarationSignal[];
  const scored = candidates.map((each) => ({ each, odds: sumOf(names, (name) => weights[name] * each.signals[name]) }));
  return scored.sort((a, b) => b.odds - a.odds).map(({ each }) => each);
}

export function likelyDeclarations(evidence: Evidence, files: ScoredFile[], limit: number): LikelyDeclaration[] {
  const isAsked = ({ name }: Candidate): number => Number(name === evidence.mentions.lone);
  const ranked = rankDeclarations(candidatesOf(evidence, files));
  const best = ranked.sort((a, b) => isAsked(b) - isAsked(a)).slice(0, limit);
  return best.map(({ name, holder, kind, file, line, endLine }) => {
    const path = evidence.ground.index.header.paths[file] ?? "";
    return { name, ...(holder && { container: holder }), kind, path, line, endLine };
  });
}
