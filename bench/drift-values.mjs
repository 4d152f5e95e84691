// Facts about the values and strings of a clone's real code, chosen without cmap, and a change to each.
import ts from "typescript";
import { driftReport, markReviewed, readMemory } from "../dist/lib/index.js";
import { isSource, parse, shuffled, symbolsIn } from "./drift-support.mjs";

const SEEDS_OF_EACH_KIND = Number(process.env.SEEDS ?? 10);

const bare = (node) => (node && (ts.isAsExpression(node) || ts.isSatisfiesExpression(node)) ? node.expression : node);
const isBoolean = ({ kind }) => kind === ts.SyntaxKind.TrueKeyword || kind === ts.SyntaxKind.FalseKeyword;
const isLiteral = (node) => !!node && (ts.isNumericLiteral(node) || ts.isStringLiteral(node) || isBoolean(node));

function nodesIn(node, found = []) {
  found.push(node);
  ts.forEachChild(node, (child) => void nodesIn(child, found));
  return found;
}

function anotherValue(file, node) {
  const value = isBoolean(node) ? node.getText() !== "true" : ts.isNumericLiteral(node) ? +node.text + 7 : "seeded";
  return (clone) =>
    clone.edit(file, (text) => text.slice(0, node.getStart()) + JSON.stringify(value) + text.slice(node.end));
}

/** In every file that has it, as a careful rename would. */
function anotherName(word) {
  return (clone) => {
    for (const file of clone.git("grep", "-lIF", "-e", word, "--", ":!.context").split("\n"))
      clone.edit(file, (text) => text.replaceAll(word, `${word.slice(0, -1)}Zz`));
  };
}

function valuesIn(file, text) {
  const source = parse(file, text);
  const variables = source.statements
    .filter(ts.isVariableStatement)
    .flatMap(({ declarationList }) => declarationList.declarations)
    .filter(({ name, initializer }) => ts.isIdentifier(name) && initializer)
    .map(({ name, initializer }) => ({ name: name.text, value: bare(initializer) }));
  const constants = variables.filter(({ value }) => isLiteral(value));
  const properties = variables
    .filter(({ value }) => ts.isObjectLiteralExpression(value))
    .flatMap(({ name, value }) =>
      value.properties
        .filter((one) => ts.isIdentifier(one.name ?? one) && isLiteral(one.initializer))
        .map((one) => ({ name, word: `${name}.${one.name.text}`, change: anotherValue(file, one.initializer) })),
    );
  const readers = [...symbolsIn(file, text)].flatMap(([name, [node]]) => {
    const inside = nodesIn(node);
    const isRead = (one) => ts.isIdentifier(one) && one.parent.name !== one;
    const isHidden = (word) =>
      inside.some((one) => (ts.isParameter(one) || ts.isVariableDeclaration(one)) && one.name.text === word);
    const read = constants.find(
      ({ name: word }) => !isHidden(word) && inside.some((one) => isRead(one) && one.text === word),
    );
    return read && inside.some(ts.isFunctionLike)
      ? { name, word: `${name}()`, change: anotherValue(file, read.value) }
      : [];
  });
  const strings = nodesIn(source).filter((one) => ts.isStringLiteral(one) && !one.parent.moduleSpecifier);
  const renamed = (word) => ({ word, change: anotherName(word) });
  return Object.entries({
    constant: constants.map(({ name, value }) => ({
      name,
      word: /^[^`\\]{1,40}$/.test(value.getText()) ? `${name} = ${value.getText()}` : name,
      change: anotherValue(file, value),
    })),
    property: properties,
    "constant that a function reads": readers,
    "variable of the environment": nodesIn(source)
      .filter(
        (one) => ts.isPropertyAccessExpression(one) && /^(process|import\.meta)\.env$/.test(one.expression.getText()),
      )
      .flatMap(({ name }) => (name.text.includes("_") ? renamed(name.text) : [])),
    "flag or key": strings.flatMap((one) =>
      /^(--\w+|[a-z]+[-_:][a-z]+)[\w:-]*$/i.test(one.text) ? renamed(one.text) : [],
    ),
  }).flatMap(([kind, found]) => found.map((one) => ({ kind, file, ...one })));
}

/** Writes the facts into an adopted clone, commits, and then makes each change alone. */
export async function seedValues(clone) {
  await markReviewed(clone.project, { all: true, reviewer: "Bench" });
  const all = (await readMemory(clone.project)).modules.flatMap(({ id, docPath }) => {
    const files = Object.keys(clone.record(id).files).filter(isSource);
    const names = files.flatMap((file) => [...symbolsIn(file, clone.read(file)).keys()]);
    // A fact's author would not use a name that means two things in the module.
    const isClear = ({ name }) => names.indexOf(name) === names.lastIndexOf(name);
    return files
      .flatMap((file) => valuesIn(file, clone.read(file)).filter(isClear))
      .map((one) => ({ ...one, docPath }));
  });
  const distinct = [...new Map(all.map((one) => [one.word, one])).values()];
  const facts = [...new Set(distinct.map(({ kind }) => kind))]
    .flatMap((kind) => shuffled(distinct.filter((one) => one.kind === kind)).slice(0, SEEDS_OF_EACH_KIND))
    .map((one) => ({ ...one, item: `- Callers rely on \`${one.word}\`.` }));
  for (const { docPath, item } of facts)
    clone.edit(docPath, (doc) => doc.replace("## Constraints\n", () => `## Constraints\n\n${item}\n`));
  await markReviewed(clone.project, { all: true, reviewer: "Bench" });
  clone.commit();
  const results = {};
  const misses = [];
  for (const { kind, word, file, docPath, item, change } of facts) {
    change(clone);
    const line = clone.read(docPath).split("\n").indexOf(item) + 1;
    const { findings } = await driftReport(clone.project);
    const result = (results[kind] ??= { seeded: 0, caught: 0 });
    result.seeded++;
    if (findings.some((one) => one.path === docPath && one.line === line)) result.caught++;
    else misses.push(`${kind}: ${word} in ${file}`);
    clone.git("checkout", "-q", "--", ...clone.git("diff", "--name-only").split("\n"));
  }
  return { ...results, misses };
}
