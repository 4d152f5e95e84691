// Likely files in a folder of several checkouts. Each ranks its own, and its chance scales their scores.
import { projectAt } from "../../memories/names.js";
import { treesOf, type Checkout } from "../../platform/checkouts.js";
import { checkTask } from "../../platform/limits.js";
import { sumOf } from "../../platform/order.js";
import type { Project } from "../../platform/project.js";
import {
  countFiles,
  DECLARATIONS,
  guessFiles,
  LEAST_SHARE,
  openLocator,
  rankFiles,
  USUAL_LIMIT,
  type Guess,
  type LikelyFile,
  type Located,
  type LocateOptions,
  type Locator,
} from "../locate.js";
import type { LikelyDeclaration } from "../locate/declarations.js";
import { weighCheckouts } from "./weigh.js";

type Placed = Locator & Checkout;

/** The locator of each checkout that `open` gives one for, or of the project itself. */
export async function openLocators(
  { root }: Project,
  open: (tree: Project) => Promise<Locator | undefined>,
): Promise<Placed[]> {
  const placed: Placed[] = [];
  for (const tree of treesOf(root)) {
    const locator = await open(projectAt(tree));
    if (locator) placed.push({ ...locator, ...tree });
  }
  return placed;
}

function fileThrough<T extends LikelyFile>(folder: string, chance: number, file: T): T {
  const [path, tests] = [`${folder}/${file.path}`, file.tests.map((test) => `${folder}/${test}`)];
  return { ...file, origin: folder, path, tests, score: Number((chance * file.score).toPrecision(3)) };
}

function declarationsThrough(folder: string, declarations: LikelyDeclaration[]): LikelyDeclaration[] {
  return declarations.map((each) => ({ ...each, path: `${folder}/${each.path}` }));
}

/** The checkouts with their chances, the likeliest first. */
function byChance(locators: Placed[], task: string): (Placed & { chance: number })[] {
  const chances = weighCheckouts(locators, task);
  return locators.map((locator, at) => ({ ...locator, chance: chances[at] ?? 0 })).sort((a, b) => b.chance - a.chance);
}

const byScore = (a: LikelyFile, b: LikelyFile): number => b.score - a.score;

/** As {@link guessFiles}. The files to look for precedents in are the likeliest checkout's alone. */
export function guessAcross(locators: Placed[], task: string, limit: number, options?: { sure?: boolean }): Guess {
  if (locators[0]?.folder === ".") return guessFiles(locators[0], task, limit, options);
  const ranked = byChance(locators, task);
  const guesses = ranked
    .filter(({ chance }) => chance >= LEAST_SHARE * (ranked[0]?.chance ?? 0))
    .map((one) => ({ ...one, ...guessFiles(one, task, limit, options) }));
  const all = guesses
    .flatMap(({ folder, chance, likelyFiles }) =>
      likelyFiles.map((file) => ({
        ...fileThrough(folder, chance, file),
        declarations: declarationsThrough(folder, file.declarations),
      })),
    )
    .sort(byScore);
  const first = guesses.find(({ folder }) => folder === all[0]?.origin) ?? guesses[0];
  return {
    likelyFiles: all.filter(({ score }) => score >= LEAST_SHARE * (all[0]?.score ?? 0)).slice(0, limit),
    files: first?.files.map((file) => ({ ...file, path: `${first.folder}/${file.path}` })) ?? [],
    lowConfidence: first?.lowConfidence ?? true,
  };
}

/** As `locate`, for a folder of checkouts. */
export async function locateInCheckouts(
  project: Project,
  task: string,
  { limit = USUAL_LIMIT, onProgress }: LocateOptions = {},
): Promise<Located> {
  checkTask(task);
  const locators = byChance(await openLocators(project, (tree) => openLocator(tree, onProgress)), task);
  const unsure = new Set<string | undefined>([undefined]);
  const declarations: LikelyDeclaration[] = [];
  let files: LikelyFile[] = [];
  for (const locator of locators) {
    const { folder, chance } = locator;
    // No file of this checkout, or of a later one, can make the list.
    if ((files[limit - 1]?.score ?? 0) > chance) break;
    const own = rankFiles(locator, task, limit);
    declarations.push(...declarationsThrough(folder, own.declarations));
    if (own.lowConfidence) unsure.add(folder);
    files = [...files, ...own.files.map((file) => fileThrough(folder, chance, file))].sort(byScore).slice(0, limit);
  }
  return {
    task,
    files,
    declarations: declarations
      .filter(({ path }) => files.some((file) => file.path === path))
      .slice(0, DECLARATIONS.located),
    lowConfidence: unsure.has(files[0]?.origin),
    indexed: sumOf(locators, ({ index }) => index.size),
    skipped: sumOf(locators, ({ index }) => countFiles(index).skipped),
    notes: locators.flatMap(({ folder, past }) => (past.header.note ? `${folder}: ${past.header.note}` : [])),
  };
}
