import type { Declared } from "../../languages/calls.js";
import { originOf } from "../../languages/import-graph.js";
import { qualifiedName } from "../../languages/model.js";
import { languageOf } from "../../languages/registry.js";
import { readSymbol } from "../../languages/spelling.js";
import { CmapError } from "../../platform/errors.js";
import { someOf } from "../../platform/lists.js";
import { uniqueBy } from "../../platform/order.js";
import { shellQuote } from "../../platform/text.js";
import { describeProblem, labelOf, requireFile, nonEmpty, unreadWarnings, type Query } from "./answer.js";
import { declarationsNamed, nearestDeclared, isOverload } from "./find.js";
import { unindexedWarnings } from "./unread.js";

export interface Chosen extends Declared {
  /** Says which others of the name were passed over, and whether its calls cannot be read. */
  notes: string[];
}

const place = ({ path, declaration }: Declared): string => `${path}:${declaration.line}`;
const RUNS = new Set(["function", "method", "class", "constructor"]);

/** Each keeps the declarations that a person more likely means, where there are any. */
const PREFERENCES: ((each: Declared) => boolean)[] = [
  ({ declaration }) => !declaration.local,
  // Java and C# name a constructor after its class.
  ({ declaration }) => declaration.kind !== "constructor",
  ({ declaration: { kind, container } }) => RUNS.has(kind) || (kind === "variable" && !container),
];

function unknown({ index }: Query, name: string, file: string | undefined, elsewhere: Declared[]): CmapError {
  const problem = file && index.files.get(file)?.traits.problem;
  if (problem) {
    const message = `"${name}" was not found, but the file did not parse: ${describeProblem(file, problem)}.`;
    return new CmapError({
      code: "unparsed-file",
      message,
      path: file,
      line: problem.line,
      fix: "Fix the file, and ask again.",
    });
  }
  const meant = elsewhere.length === 0 ? nearestDeclared(index, name) : undefined;
  const message = [
    `${file ?? "The project"} declares nothing called "${name}".`,
    elsewhere.length > 0 && `It is declared at ${someOf(elsewhere.map(place), 3)}.`,
    meant && `Did you mean "${meant}"?`,
    ...(file ? [] : unreadWarnings(index, () => true)),
    ...unindexedWarnings(index, [name]),
  ];
  const fix = `Look it up with: cmap code find ${shellQuote(name.replace(/^.*\.(?=.)/, ""))}`;
  return new CmapError({ code: "unknown-symbol", message: message.filter(Boolean).join(" "), fix });
}

function ambiguous(lead: string, all: Declared[]): CmapError {
  const rows = all.map((each) => `\n  ${place(each)}  ${labelOf(each.declaration)}`);
  const overload = all.some(({ declaration }) => declaration.parameters) ? ", name(Type, Type)" : "";
  return new CmapError({
    code: "ambiguous-symbol",
    message: `${lead}${rows.slice(0, 12).join("")}${rows.length > 12 ? "\n  …" : ""}`,
    fix: `Pick one as Class.method${overload} or FILE:NAME, or with --in FILE:LINE.`,
  });
}

/** The one declaration that `name`, `Class.method` or `file:name` means; `within` is a file or `file:line`. */
export function requireSymbol(query: Query, typed: string, within?: string): Chosen {
  const [, prefix, bare = ""] = /^(?:(.+\.\w+):(?!:))?([^]*)$/.exec(nonEmpty(typed, "symbol")) ?? [];
  const { name: spelled, overload } = readSymbol(bare);
  const name = nonEmpty(spelled, "symbol");
  const [, typedFile, typedLine] = /^(.*?)(?::(\d+))?$/.exec(prefix ?? within ?? "") ?? [];
  const file = typedFile ? requireFile(query, typedFile) : undefined;
  const named = declarationsNamed(query.index, [name], 1);
  const hashless = ({ declaration }: Declared): boolean =>
    `.${qualifiedName(declaration).replace("#", "")}`.endsWith(`.${name}`);
  const exact = named.filter(({ fit }) => fit === 0);
  const all: Declared[] = exact.length > 0 ? exact : named.filter(hashless);
  const home =
    file && !all.some(({ path }) => path === file) ? (originOf(query.index, file, name)?.path ?? file) : file;
  const line = Number(typedLine);
  const inFile = all.filter(({ path, declaration }) => {
    return (!home || path === home) && (!typedLine || (declaration.line <= line && line <= declaration.endLine));
  });
  let fitting = inFile;
  // An exported function has no longer name, while a method of the same name does.
  const whole = ({ declaration }: Declared): boolean =>
    (!!file || name.includes(".") || declaration.exported) && qualifiedName(declaration) === name;
  const isProduction = ({ path }: Declared): boolean => query.index.roles.distance(path) === 0;
  const isAsked = ({ declaration }: Declared): boolean => isOverload(declaration, overload);
  if (overload && fitting.length > 0 && !fitting.some(isAsked))
    throw ambiguous(`"${name}" has no overload (${overload}). It is declared at:`, fitting);
  for (const prefers of [
    ({ declaration }: Declared) => declaration.line === line,
    isAsked,
    isProduction,
    ...PREFERENCES,
  ]) {
    if (fitting.some(prefers)) fitting = fitting.filter(prefers);
  }
  if (fitting.some(whole)) fitting = fitting.filter(({ declaration }) => qualifiedName(declaration) === name);
  // Typings only describe the script beside them.
  const homes = new Set(fitting.map(({ path }) => path));
  fitting = fitting.filter(
    ({ path }) => !/\.d\.[cm]?ts$/.test(path) || !homes.has(path.replace(/\.d\.([cm]?)ts$/, ".$1js")),
  );
  // A type and a value of one name are one symbol; two methods of one name, as in a list of objects, are two.
  const [chosen, ...rivals] = uniqueBy(fitting, (each) =>
    each.declaration.local || each.declaration.kind === "method" || each.declaration.parameters
      ? place(each)
      : each.path + qualifiedName(each.declaration),
  );
  if (!chosen) throw unknown(query, name, file, all);
  if (rivals.length > 0) throw ambiguous(`"${name}" is declared ${rivals.length + 1} times:`, [chosen, ...rivals]);
  const others = inFile.filter(
    (each) =>
      !fitting.includes(each) &&
      (!file || RUNS.has(each.declaration.kind)) &&
      each.declaration.container !== qualifiedName(chosen.declaration) &&
      isAsked(each),
  );
  const notes =
    others.length > 0 ? [`"${name}" is also declared at ${someOf(others.map(place), 2)}; pick one as FILE:NAME.`] : [];
  const language = languageOf(chosen.path);
  if (!language.loadCalls) notes.push(`Calls are not read in ${language.names.join(" or ")}.`);
  else if (!language.loadResolver)
    notes.push(`Calls in ${language.names.join(" and ")} are matched by name alone, so each is unconfirmed.`);
  return { path: chosen.path, declaration: chosen.declaration, notes };
}
