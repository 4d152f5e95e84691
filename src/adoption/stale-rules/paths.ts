// The files, folders and globs that a rule file names.
import { isFixture, usualRole } from "../../context/usual-roles.js";
import { covers, fixedPart } from "../../graph/ownership.js";
import { isCodePath } from "../../languages/registry.js";
import { unique } from "../../platform/order.js";
import { normalisePath, parentOf, leavesRoot, isWithin, nameOf } from "../../platform/paths.js";
import type { Listing } from "./listing.js";
import { lostIn } from "./lost.js";
import type { Claim, Evidence, Verdict } from "./model.js";
import { MOST_MOVES, type Past } from "./past.js";

/** `options.maxAge` and `z.string`, but not `.env.example` or `schema.prisma`. */
const PROPERTY = /^[^/\\.][^/\\]*\.(?!(example|sample|gradle|prisma|graphql|proto|jsonc|svelte|astro|ipynb)$)\w{5,}$/;

/** The end of a path that a word stands for, whichever package or alias it starts from. */
export function tailOf(word: string): string {
  return normalisePath(word.replace(/^@\/?/, "")).replace(/^(\.\.\/)+/, "");
}

function isPattern(word: string): boolean {
  return /[*{]/.test(word);
}

function matchesIn(listing: Listing, { word }: Claim): string[] {
  const tail = tailOf(word);
  if (isPattern(tail)) return listing.files.filter((file) => covers(`**/${tail}`, file));
  return [...listing.endingIn(tail), ...(word.startsWith("@") ? listing.endingIn(normalisePath(word)) : [])];
}

/** Where a word leads from the rule's own folder, its file, or the root. */
function placesOf({ word, folder, path: file }: Claim): string[] {
  const places = [folder, parentOf(file), "."].map((start) => normalisePath(`${start}/${word}`));
  return unique(places).filter((place) => !leavesRoot(place));
}

export function isPathThere({ today, files }: Pick<Evidence, "today" | "files">, claim: Claim): boolean {
  return matchesIn(today, claim).length > 0 || placesOf(claim).some((place) => files.exists(place));
}

/** The one file or folder that the word meant. Among several, or among test data and examples, it names a kind of file. */
function meantIn(listing: Listing, claim: Claim): string | undefined {
  const matches = matchesIn(listing, claim);
  if (isPattern(claim.word)) {
    const fixed = fixedPart(tailOf(claim.word));
    return matches.length > 0 && fixed !== "." ? meantIn(listing, { ...claim, word: fixed }) : undefined;
  }
  const exact = placesOf(claim).find((place) => listing.has(place));
  // `/users` is far likelier a URL than the end of a path.
  if (exact ?? claim.word.startsWith("/")) return exact;
  const own = matches.filter((match) => isWithin(match, claim.folder));
  const [only, another] = own.length > 0 ? own : matches;
  return only && !another && !isFixture(only) && usualRole(only) !== "example" ? only : undefined;
}

/** Whether a missing path looks like one of the project's: it starts in one of its folders, or ends as its files do. */
function looksOwn({ today }: Evidence, { word, kind }: Claim): boolean {
  const [first = "", ...rest] = tailOf(word).split("/").filter(Boolean);
  if (/^[/@]/.test(word) || kind === "scope") return false;
  if (rest.length > 0) return today.endingIn(first).length > 0;
  return today.hasExtensionOf(first);
}

/** A file that the code still names may be one that it reads or writes when it runs. A path to source code is not. */
function mayBeMadeAtRunTime({ spelled }: Evidence, claim: Claim, then: Listing, was: string): boolean {
  const tail = tailOf(claim.word);
  if (claim.kind !== "path" || claim.isDrawn) return false;
  // `task_001.txt` stands for a series.
  if (/^[^/]*\d\d[^/]*$/.test(tail) && !isCodePath(tail)) return true;
  if (!spelled.has(tail)) return false;
  return !tail.includes("/") || !then.files.some((file) => isWithin(file, was) && isCodePath(file));
}

/** A path from the root that now fits only deeper down, in folders that its rule file never speaks of. */
function mayHaveSunk({ files, today }: Evidence, claim: Claim): boolean {
  const tail = tailOf(claim.word);
  if (!tail.includes("/") || isPattern(tail) || claim.isDrawn) return false;
  if (placesOf(claim).some((place) => today.has(place) || files.exists(place))) return false;
  const text = files.textOf(claim.path).toLowerCase();
  const holders = matchesIn(today, claim).map((match) => nameOf(match.slice(0, match.lastIndexOf(tail) - 1)));
  return holders.length === 1 && !holders.some((holder) => text.includes(holder.toLowerCase()));
}

/** The last place that the word fitted: a move that keeps the end of a path is not yet its loss. */
function lastPlace(past: Past, claim: Claim, was: string, moves = 0): string {
  const commit = past.removalOf(was)?.commit;
  const next = commit && moves < MOST_MOVES ? meantIn(past.listingAt(commit), claim) : undefined;
  return next === undefined || next === was ? was : lastPlace(past, claim, next, moves + 1);
}

export async function judgePath(evidence: Evidence, claim: Claim): Promise<Verdict> {
  const { past, files, today } = evidence;
  const fits = isPathThere(evidence, claim);
  if (fits && !mayHaveSunk(evidence, claim)) return "holds";
  // Looking for each property would read many old trees.
  if (PROPERTY.test(claim.word) && !today.hasExtensionOf(claim.word)) return "foreign";
  for (const revision of past.revisionsFor(claim)) {
    const then = past.listingAt(revision);
    const was = meantIn(then, claim);
    if (was === undefined || (fits && (!placesOf(claim).includes(was) || matchesIn(then, claim).length > 1))) continue;
    // A glob whose folder is still there may wait for its next file.
    if (today.has(was) || files.exists(was)) break;
    if (mayBeMadeAtRunTime(evidence, claim, then, was) || files.isIgnored(was) || files.isInSubmodule(was)) break;
    const gone = await lostIn(evidence)(fits ? was : lastPlace(past, claim, was));
    const rest = isPattern(claim.word) ? tailOf(claim.word).slice(fixedPart(tailOf(claim.word)).length) : "";
    return { ...gone, now: gone.now && gone.now + (rest || (claim.word.endsWith("/") ? "/" : "")) };
  }
  if (fits) return "holds";
  return looksOwn(evidence, claim) && !evidence.spelled.has(tailOf(claim.word)) ? "unknown" : "foreign";
}
