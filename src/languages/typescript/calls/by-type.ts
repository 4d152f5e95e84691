// The uses that only the type checker can settle.
import { isCall, type Declared, type Use } from "../../calls.js";
import { qualifiedName } from "../../model.js";
import type { TS } from "../syntax/compiler.js";
import type { Code } from "./code.js";
import { filesSeeing } from "./importers.js";
import { accessOf, nodesNamed, useKindOf } from "./nodes.js";
import { isFromPackage } from "./receivers.js";

/** A member can be reached from any file that holds its name, so the receiver's type decides. */
export function byType(code: Code, target: Declared): Use[] {
  const { name } = target.declaration;
  const search = (paths: string[]): Use[] => paths.flatMap((path) => inTypes(code, path, name, target));
  if (name.startsWith("#")) return search([target.path]);
  const bases = code.nodesOf(target).flatMap((node) => code.inheritedBy(node));
  const seeing = filesSeeing(code.index, [target.path, ...bases.flatMap((node) => code.checkers.pathOf(node) ?? [])]);
  const mentioning = [...code.index.files.values()].flatMap((file) => (file.mentions(name) ? file.path : []));
  const uses = search(mentioning.filter((path) => seeing.has(path)));
  // Untyped code needs no import to call it, which matters most where nothing else does.
  return uses.some(isCall) ? uses : [...uses, ...search(mentioning.filter((path) => !seeing.has(path)))];
}

export function inTypes(code: Code, path: string, name: string, target: Declared): Use[] {
  const source = code.checkers.source(path);
  // What a twin calls in its own file is its own.
  const twins = code.twinsOf(target).filter((twin) => twin.path !== path);
  const own = [target, ...twins].flatMap((one) => code.nodesOf(one));
  // Every `map` in the project is not a call of one class's `map`, even if that class extends Array.
  const bases = own.flatMap((node) => code.inheritedBy(node)).filter((node) => code.checkers.pathOf(node));
  const isMember = /^(method|property)$/.test(target.declaration.kind);
  return (source ? nodesNamed(source, name) : []).flatMap((node): Use[] => {
    const kind = useKindOf(node);
    if (!kind) return [];
    const meant = code.meaningOf(node);
    if (meant.some((each) => own.includes(each))) return [code.use(path, node, kind)];
    if (meant.length === 0) {
      const possible =
        isCall({ kind }) && !!accessOf(node) === isMember && !isFromPackage(code, accessOf(node)?.expression);
      return possible ? [{ ...code.use(path, node, kind), unconfirmed: true }] : [];
    }
    const isOverride = (each: TS.Node): boolean => code.inheritedBy(each).some((base) => own.includes(base));
    const related = isMember && meant.find((each) => bases.includes(each) || isOverride(each));
    if (!related) return [];
    const named = code.declared(related)?.declaration;
    return [{ ...code.use(path, node, kind), via: named ? qualifiedName(named) : name }];
  });
}
