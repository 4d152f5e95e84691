import { qualifiedName, type Declaration, type DeclarationKind } from "../../model.js";
import { ts, type TS } from "./compiler.js";
import { dottedName, hasModifier, isFunctionValue, plainName, unwrap } from "./parse.js";

const Kind = ts.SyntaxKind;

interface Scope {
  holder?: Declaration;
  /** Inside a function body. */
  local: boolean;
}

function kindOfValue(initializer: TS.Expression | undefined): DeclarationKind | undefined {
  const value = initializer && unwrap(initializer);
  if (!value) return undefined;
  if (isFunctionValue(value)) return "function";
  if (ts.isClassExpression(value)) return "class";
  const wrapper = ts.isCallExpression(value) ? dottedName(value.expression) : undefined;
  return wrapper && /(^|\.)(memo|forwardRef|useCallback|debounce|throttle)$/.test(wrapper) ? "function" : undefined;
}

function isMethod(node: TS.ObjectLiteralElementLike): boolean {
  return ts.isMethodDeclaration(node) || (ts.isPropertyAssignment(node) && !!kindOfValue(node.initializer));
}

/** Whether a value is an object literal with a method, in itself or in an object nested in it. */
function holdsMethods(initializer: TS.Expression | undefined): boolean {
  const value = initializer && unwrap(initializer);
  if (!value || !ts.isObjectLiteralExpression(value)) return false;
  return value.properties.some(
    (property) => isMethod(property) || (ts.isPropertyAssignment(property) && holdsMethods(property.initializer)),
  );
}

function isRequire(initializer: TS.Expression | undefined): boolean {
  let value = initializer && unwrap(initializer);
  while (value && ts.isPropertyAccessExpression(value)) value = unwrap(value.expression);
  if (!value || !ts.isCallExpression(value)) return false;
  return value.expression.kind === Kind.ImportKeyword || dottedName(value.expression) === "require";
}

/**
 * Every declaration worth asking about, in source order. Inside a function body, that is functions, classes, types
 * and methods, but no plain variable. `onNode` sees every node on the way, to spare a second walk.
 */
export function collectDeclarations(
  source: TS.SourceFile,
  lineOf: (offset: number) => number,
  onNode: (node: TS.Node) => void,
): Declaration[] {
  const found: Declaration[] = [];
  /** The last declaration made directly in each holder, if more signatures of it may follow. */
  const open = new Map<Declaration | undefined, Declaration>();
  let scope: Scope = { local: false };

  function declare(node: TS.Node, at: TS.Node, name: string, kind: DeclarationKind, exported: boolean): Declaration {
    const { holder, local } = scope;
    const earlier = open.get(holder);
    const end = { endLine: lineOf(node.end), endOffset: node.end };
    const offset = at.getStart(source);
    const container = holder && qualifiedName(holder);
    const continues = earlier?.name === name && earlier.kind === kind;
    const declaration = continues
      ? Object.assign(earlier, end)
      : { name, kind, exported, container, local: local || undefined, line: lineOf(offset), offset, ...end };
    if (!continues) found.push(declaration);
    if (ts.isAccessor(node) || (ts.isFunctionLike(node) && !(node as TS.FunctionDeclaration).body)) {
      open.set(holder, declaration);
    } else open.delete(holder);
    return declaration;
  }

  function statement(node: TS.Node & { name?: TS.Node }, kind: DeclarationKind): Declaration | undefined {
    const isDefault = hasModifier(node, Kind.DefaultKeyword);
    const name = plainName(node.name) ?? (isDefault ? "default" : undefined);
    const exported = hasModifier(node, Kind.ExportKeyword) && (scope.holder?.exported ?? true);
    return name === undefined ? undefined : declare(node, node.name ?? node, name, kind, exported);
  }

  function member(node: TS.Node & { name?: TS.Node }, kind: DeclarationKind): Declaration | undefined {
    const name = kind === "constructor" ? kind : plainName(node.name);
    if (name === undefined) return undefined;
    const hidden = name.startsWith("#") || hasModifier(node, Kind.PrivateKeyword);
    return declare(node, node.name ?? node, name, kind, !hidden && !scope.local && (scope.holder?.exported ?? false));
  }

  function bind(
    node: TS.Node,
    name: TS.BindingName,
    kind: DeclarationKind,
    exported: boolean,
  ): Declaration | undefined {
    if (ts.isIdentifier(name)) return declare(node, name, name.text, kind, exported);
    for (const element of name.elements) if (ts.isBindingElement(element)) bind(element, element.name, kind, exported);
    return undefined;
  }

  function variables(node: TS.VariableStatement): void {
    const exported = hasModifier(node, Kind.ExportKeyword) && (scope.holder?.exported ?? true);
    for (const variable of node.declarationList.declarations) {
      onNode(variable);
      const kind = kindOfValue(variable.initializer);
      const wanted = scope.local
        ? (kind ?? holdsMethods(variable.initializer))
        : exported || !isRequire(variable.initializer);
      descend(variable, wanted ? bind(variable, variable.name, kind ?? "variable", exported) : undefined);
    }
  }

  /** `exports.a = …`, `module.exports = …` and `A.prototype.b = …`. */
  function assignment(node: TS.BinaryExpression): Declaration | undefined {
    if (node.operatorToken.kind !== Kind.EqualsToken || !ts.isPropertyAccessExpression(node.left)) return undefined;
    const target = dottedName(node.left) ?? "";
    const value = unwrap(node.right);
    const kind = kindOfValue(value);
    const { name } = node.left;
    if (target === "module.exports") {
      const own = (value as Partial<TS.FunctionExpression>).name;
      return kind && declare(node, own ?? name, own?.text ?? "default", kind, true);
    }
    if (/^(module\.)?exports\.[^.]+$/.test(target) && !scope.local) {
      return ts.isIdentifier(value) ? undefined : declare(node, name, name.text, kind ?? "variable", true);
    }
    const owner = /^([^.]+)(\.prototype)?\.[^.]+$/.exec(target);
    if (!owner || kind !== "function" || (scope.local && !owner[2])) return undefined;
    return Object.assign(declare(node, name, name.text, "method", false), { container: owner[1] });
  }

  function declarationAt(node: TS.Node): Declaration | undefined {
    switch (node.kind) {
      case Kind.FunctionDeclaration:
        return statement(node, "function");
      case Kind.ClassDeclaration:
        return statement(node, "class");
      case Kind.InterfaceDeclaration:
        return statement(node, "interface");
      case Kind.TypeAliasDeclaration:
        return statement(node, "type");
      case Kind.EnumDeclaration:
        return statement(node, "enum");
      case Kind.ModuleDeclaration: {
        const { name } = node as TS.ModuleDeclaration;
        return ts.isIdentifier(name) && name.text !== "global" ? statement(node, "namespace") : undefined;
      }
      case Kind.Constructor:
        return member(node, "constructor");
      case Kind.MethodDeclaration:
        return member(node, "method");
      case Kind.GetAccessor:
      case Kind.SetAccessor:
      case Kind.EnumMember:
        return member(node, "property");
      case Kind.MethodSignature:
      case Kind.PropertySignature: {
        const { type } = node as TS.PropertySignature;
        const callable = node.kind === Kind.MethodSignature || (type && ts.isFunctionTypeNode(type));
        if (callable) return member(node, "method");
        return scope.holder?.kind === "interface" || scope.holder?.kind === "type"
          ? member(node, "property")
          : undefined;
      }
      case Kind.PropertyDeclaration: {
        const { initializer, type } = node as TS.PropertyDeclaration;
        return member(
          node,
          (kindOfValue(initializer) ?? (type && ts.isFunctionTypeNode(type))) ? "method" : "property",
        );
      }
      case Kind.PropertyAssignment: {
        const property = node as TS.PropertyAssignment;
        if (isMethod(property)) return member(node, "method");
        // Without the inner objects, `api.users.get` and `api.posts.get` would both be `api.get`.
        return holdsMethods(property.initializer) ? member(node, "property") : undefined;
      }
      case Kind.ExportAssignment: {
        const value = unwrap((node as TS.ExportAssignment).expression);
        if (ts.isIdentifier(value)) return undefined;
        return declare(node, node, "default", kindOfValue(value) ?? "variable", true);
      }
      case Kind.BinaryExpression:
        return assignment(node as TS.BinaryExpression);
      default:
        return undefined;
    }
  }

  function descend(node: TS.Node, declaration: Declaration | undefined): void {
    const outer = scope;
    const body = node.kind === Kind.Block || node.kind === Kind.ArrowFunction;
    // What an arrow function returns at once, as in `() => ({ get() {} })`, is local too.
    if (declaration || body) scope = { holder: declaration ?? outer.holder, local: outer.local || body };
    ts.forEachChild(node, visit);
    scope = outer;
  }

  function visit(node: TS.Node): void {
    if (node.kind <= Kind.LastToken) return;
    onNode(node);
    if (node.kind === Kind.VariableStatement) return variables(node as TS.VariableStatement);
    const declaration = declarationAt(node);
    if (node.kind === Kind.Constructor) {
      const { parameters } = node as TS.ConstructorDeclaration;
      for (const parameter of parameters) if (parameter.modifiers?.some(ts.isModifier)) member(parameter, "property");
    }
    descend(node, declaration);
  }

  ts.forEachChild(source, visit);
  return found;
}
