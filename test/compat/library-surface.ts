import path from "node:path";
import ts from "typescript";
import { CHECKOUT } from "../support/sandbox.js";

const DEPTH = 4;

/** One line for each export, and for each property and primitive type reachable from it. */
export function librarySurface() {
  const entry = path.join(CHECKOUT, "src/index.ts");
  const program = ts.createProgram([entry], { strict: true, module: ts.ModuleKind.NodeNext, types: ["node"] });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)));
  const resolve = (symbol: ts.Symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const named = new Map(
    exported
      .filter((symbol) => resolve(symbol).flags & ts.SymbolFlags.Type)
      .map((symbol) => [checker.getDeclaredTypeOfSymbol(resolve(symbol)), symbol.name]),
  );
  const isOurs = (symbol: ts.Symbol) =>
    symbol.declarations?.some((node) => !node.getSourceFile().fileName.includes("node_modules"));
  const lines = new Set<string>();

  function describe(name: string, given: ts.Type, depth: number) {
    const type = checker.getAwaitedType(checker.getNonNullableType(given)) ?? given;
    const note = (what: string) => void lines.add(`library ${name}: ${what}`);
    if (depth > 0 && named.has(type)) return note(named.get(type));
    // A type that gained a key is still that type.
    if (depth > 0 && type.isIntersection())
      type.types.forEach((member) => named.has(member) && note(named.get(member)));
    if (type.flags & ts.TypeFlags.BooleanLike) return note("boolean");
    if (type.isUnion()) return type.types.forEach((member) => describe(name, member, depth));
    if (checker.isArrayType(type))
      return describe(`${name}[]`, checker.getTypeArguments(type as ts.TypeReference)[0], depth);
    if (!(type.flags & ts.TypeFlags.StructuredType)) return note(checker.typeToString(type));
    if (depth >= DEPTH) return note("object");
    for (const signature of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
      signature.parameters.forEach((parameter, at) =>
        describe(`${name}(${at})`, checker.getTypeOfSymbol(parameter), depth + 1),
      );
      describe(`${name}()`, signature.getReturnType(), depth + 1);
    }
    for (const property of type.getProperties().filter(isOurs))
      describe(`${name}.${property.name}`, checker.getTypeOfSymbol(property), depth + 1);
  }

  for (const symbol of exported) {
    const target = resolve(symbol);
    lines.add(`library ${symbol.name}`);
    if (target.flags & ts.SymbolFlags.Value) describe(symbol.name, checker.getTypeOfSymbol(target), 0);
    if (target.flags & ts.SymbolFlags.Type) describe(symbol.name, checker.getDeclaredTypeOfSymbol(target), 0);
  }
  return [...lines];
}
