// A function that is put in an object, as in `{ save }` or `{ store: save }`, is called through that object.
import { ts, type TS } from "../syntax/compiler.js";
import { dottedName, plainName, unwrap } from "../syntax/parse.js";
import type { Code } from "./code.js";
import { filesSeeing } from "./importers.js";
import { accessOf, invokedName, nodesNamed } from "./nodes.js";
import { symbolAt } from "./symbols.js";

interface Holding {
  property: TS.Node;
  key: string;
  /** The variable that the object is the value of. */
  owner?: string;
}

/** The name that a property takes its value from. */
function heldName(property: TS.Node): TS.Node | undefined {
  if (ts.isShorthandPropertyAssignment(property)) return property.name;
  return ts.isPropertyAssignment(property) && ts.isIdentifier(property.initializer) ? property.initializer : undefined;
}

function outermost(value: TS.Node): TS.Node {
  const { parent } = value;
  const isFrozen =
    ts.isCallExpression(parent) && /^Object\.(freeze|seal|assign)$/.test(dottedName(parent.expression) ?? "");
  return isFrozen || (ts.isExpression(parent) && unwrap(parent) !== parent) ? outermost(parent) : value;
}

/** An object that is handed to a function or put in a list is that code's to call, and stays a reference. */
function isKept(object: TS.Node): boolean {
  const { parent } = outermost(object);
  if (ts.isPropertyAssignment(parent)) return isKept(parent.parent);
  return !ts.isCallOrNewExpression(parent) && !ts.isArrayLiteralExpression(parent) && !ts.isJsxExpression(parent);
}

/** The property that a name is the value of. */
function holdingOf(name: TS.Node): Holding | undefined {
  const property = name.parent as TS.NamedDeclaration | undefined;
  const key = property && heldName(property) === name ? plainName(property.name) : undefined;
  if (!property || key === undefined || !isKept(property.parent)) return undefined;
  const { parent } = outermost(property.parent);
  return { property, key, owner: ts.isVariableDeclaration(parent) ? plainName(parent.name) : undefined };
}

/** The properties that a called name may stand for. An object with a declared type has that type's, so its variable is asked. */
function propertiesBehind(code: Code, name: TS.Node): TS.Node[] {
  const receiver = accessOf(name)?.expression;
  if (!receiver && !symbolAt(code.checkers.scopes, name)?.declarations?.some(ts.isBindingElement)) return [];
  const variables = receiver ? code.meaningOf(receiver).filter(ts.isVariableDeclaration) : [];
  const written = variables.flatMap(({ initializer, parent }) => {
    const value = initializer && parent.flags & ts.NodeFlags.Const ? unwrap(initializer) : undefined;
    return value && ts.isObjectLiteralExpression(value) ? [...value.properties] : [];
  });
  return [...code.meaningOf(name), ...written.filter((property) => plainName(property.name) === plainName(name))];
}

/** The declarations of the function that a call reaches through an object. */
export function heldBehind(code: Code, called: TS.Node): TS.Node[] {
  const names = propertiesBehind(code, called).flatMap((property) => heldName(property) ?? []);
  return names.filter(holdingOf).flatMap((name) => code.meaningOf(name));
}

/** The calls through the property that `name` is the value of, each with the member that it names. */
export function callsThroughObject(code: Code, name: TS.Node): { path: string; node: TS.Node; via: string }[] {
  const [holding, home] = [holdingOf(name), code.checkers.pathOf(name)];
  if (!holding || !home) return [];
  const { property, key, owner } = holding;
  return [...filesSeeing(code.index, [home])].flatMap((path) => {
    const source = code.index.files.get(path)?.mentions(key) ? code.checkers.source(path) : undefined;
    const calls = (source ? nodesNamed(source, key) : []).filter(invokedName);
    const through = calls.filter((node) => propertiesBehind(code, node).includes(property));
    return through.map((node) => ({ path, node, via: owner ? `${owner}.${key}` : key }));
  });
}
