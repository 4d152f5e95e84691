import type { Node } from "web-tree-sitter";
import { unique } from "../../../platform/order.js";
import { foldersAbove, parentOf, normalisePath } from "../../../platform/paths.js";
import type { ProjectTree } from "../../language.js";
import type { Import, ImportedName } from "../../model.js";
import type { Binding, Declaring, Grammar, Place, Shape } from "../grammar.js";
import {
  above,
  bareReference,
  callBy,
  each,
  field,
  fields,
  importOf,
  literals,
  memberBy,
  partsOf,
  scopeAbove,
  through,
} from "../nodes.js";
import { canonical, withoutComments } from "./python-canonical.js";

const isPrivate = (name: Node): boolean => /^_(?!_.*__$)/.test(name.text);
const decorated = (node: Node): Node => (node.parent?.type === "decorated_definition" ? node.parent : node);
const decorators = (node: Node): string =>
  partsOf(decorated(node))
    .flatMap((part) => (part.type === "decorator" ? part.text : []))
    .join("\n");

function definition(node: Node): Declaring | undefined {
  const name = field(node, "name");
  if (!name) return undefined;
  const common = { name, node: decorated(node), isPrivate: isPrivate(name) };
  if (node.type === "class_definition") {
    const bases = partsOf(field(node, "superclasses")).flatMap((base) =>
      base.type === "keyword_argument" ? [] : base.text,
    );
    return { ...common, kind: "class", bases };
  }
  const marks = decorators(node);
  const isGetter = /property$|\.(setter|deleter)$/m.test(marks);
  const kind = isGetter ? "property" : name.text === "__init__" ? "constructor" : "function";
  // A context manager or a generator gives what it yields, which its annotation does not say plainly.
  return {
    ...common,
    kind,
    isGetter,
    type: /contextmanager/.test(marks) ? undefined : field(node, "return_type")?.text,
  };
}

function targetsOf(node: Node | undefined): Node[] {
  if (!node) return [];
  return /pattern|tuple|list|as_pattern_target/.test(node.type) ? partsOf(node).flatMap(targetsOf) : [node];
}

function assigned(node: Node): Declaring[] {
  const left = field(node, "left");
  return targetsOf(left).flatMap((target): Declaring[] => {
    const isOfInstance = target.type === "attribute" && field(target, "object")?.text === "self";
    const name = isOfInstance ? field(target, "attribute") : target.type === "identifier" && target;
    const value = target.id === left?.id ? field(node, "right") : undefined;
    return name
      ? [{ name, kind: "variable", isOfInstance, isPrivate: isPrivate(name), type: field(node, "type")?.text, value }]
      : [];
  });
}

function importedName(node: Node): ImportedName {
  return { name: (field(node, "name") ?? node).text, as: field(node, "alias")?.text };
}

function readImports(root: Node): Import[] {
  return root.descendantsOfType(["import_statement", "import_from_statement"]).flatMap((node) => {
    const guard = above(node, /^(if_statement|else_clause)$/);
    const typeOnly = /^(\w+\.)?TYPE_CHECKING$/.test(field(guard, "condition")?.text ?? "");
    const names = fields(node, "name").map(importedName);
    const from = field(node, "module_name")?.text;
    if (from !== undefined)
      return importOf(node, from, { typeOnly, names: names.length > 0 ? names : [{ name: "*" }] });
    return names.map(({ name, as }) => importOf(node, name, { typeOnly, names: [{ name: "*", as: as ?? name }] }));
  });
}

function locator({ paths }: ProjectTree): (from: string, specifier: string) => Place {
  const files = new Set(paths.filter((path) => /\.pyi?$/.test(path)));
  const folders = new Set([...files].flatMap((path) => foldersAbove(parentOf(path))));
  const join = (...parts: string[]): string => normalisePath(parts.join("/"));
  const fileAt = (stem: string): string | undefined =>
    ["/__init__.py", ".py", "/__init__.pyi", ".pyi"].map((end) => join(stem + end)).find((path) => files.has(path));
  const isPackage = (folder: string): boolean => folder !== "." && files.has(`${folder}/__init__.py`);
  // Where a top package stands, an installer or a path setting will have put its parent on the path.
  const roots = unique([
    ".",
    "src",
    ...[...folders].filter((folder) => isPackage(folder) && !isPackage(parentOf(folder))).map(parentOf),
  ]);

  function below(base: string, parts: string[], least: number): Place | undefined {
    for (let count = parts.length; count >= least; count--) {
      const file = fileAt(count > 0 ? join(base, ...parts.slice(0, count)) : `${base}/.`);
      if (file && parts.length - count <= 1) return { paths: [file], rest: parts.slice(count) };
    }
    return folders.has(join(base, ...parts)) ? { paths: [], rest: [] } : undefined;
  }

  return (from, specifier) => {
    const dots = specifier.search(/[^.]|$/);
    const parts = specifier.slice(dots).split(".").filter(Boolean);
    if (dots > 0) return below(join(parentOf(from), "../".repeat(dots - 1)), parts, 0) ?? "unresolved";
    // Inside a package, a sibling such as `types.py` does not hide the standard library's.
    const near = foldersAbove(parentOf(from)).filter((folder) => !isPackage(folder));
    const bases = unique([...near, ...near.map((folder) => join(folder, "src")), ...roots]);
    const homes = bases.filter((base) =>
      near.includes(base) || base.endsWith("src")
        ? (fileAt(join(base, parts[0] ?? "")) ?? folders.has(join(base, parts[0] ?? "")))
        : isPackage(join(base, parts[0] ?? "")),
    );
    const place = homes.map((base) => below(base, parts, 1)).find(Boolean);
    return place ?? (homes.some((base) => isPackage(join(base, parts[0] ?? ""))) ? "unresolved" : "external");
  };
}

const FUNCTION = /^(function_definition|lambda)$/;

function parameters(list: Node): Binding[] {
  const scope = list.parent ?? list;
  const marks = decorators(scope);
  const isMethod = decorated(scope).parent?.parent?.type === "class_definition" && !marks.includes("staticmethod");
  return partsOf(list).flatMap((part, at): Binding[] => {
    const [name] = part.type === "identifier" ? [part] : part.descendantsOfType("identifier");
    if (!name) return [];
    if (at === 0 && isMethod) return [{ name, scope, receiver: name.text === "cls" ? "class" : "instance" }];
    const type = field(part, "type")?.text;
    return [{ name, scope, type: part.text.startsWith("*") ? `list[${type ?? "Any"}]` : type }];
  });
}

function bound(
  node: Node,
  left: Node | undefined,
  given: Pick<Binding, "type" | "value" | "part">,
  scope = above(node, FUNCTION),
): Binding[] {
  const targets = targetsOf(left).filter(({ type }) => type === "identifier");
  const isWhole = (name: Node): boolean => name.id === left?.id || left?.type === "as_pattern_target";
  return scope
    ? targets.map((name, at) => ({
        name,
        scope,
        ...(isWhole(name) ? given : given.part ? {} : { value: given.value, part: at }),
      }))
    : [];
}

function call(node: Node): Shape {
  const [callee, [first]] = [field(node, "function")?.text, partsOf(field(node, "arguments"))];
  if (callee === "super") return { is: "super" };
  return /^(typing\.)?cast$/.test(callee ?? "") && first ? { is: "typed", type: first.text } : callBy("function")(node);
}

export const python: Grammar = {
  wasm: "python",
  declarations: { ...each("class_definition function_definition", definition), assignment: assigned },
  canonical,
  soften: withoutComments,
  transparent: /^(tuple|tuple_pattern|import_from_statement|with_clause)$/,
  imports: {
    separator: ".",
    read: readImports,
    locator,
    child: (path, name) => (/__init__\.pyi?$/.test(path) ? `.${name}` : undefined),
  },
  calls: {
    hoists: true,
    shapes: {
      identifier: bareReference,
      attribute: memberBy("object", "attribute"),
      call,
      subscript: (node) =>
        (field(node, "subscript")?.type === "slice" ? through("same", "value") : through("element", "value"))(node),
      ...each("parenthesized_expression await", through("same")),
      // Both sides nearly always have one type, and the last is the one that is not `None`.
      boolean_operator: through("same", "right"),
      conditional_expression: through("same"),
      assignment: through("same", "right"),
      ...literals({
        string: "str",
        concatenated_string: "str",
        integer: "int",
        float: "float",
        true: "bool",
        false: "bool",
      }),
      ...literals({
        list: "list",
        list_comprehension: "list",
        dictionary: "dict",
        dictionary_comprehension: "dict",
        set: "set",
        tuple: "tuple",
      }),
    },
    bindings: {
      ...each("parameters lambda_parameters", parameters),
      assignment: (node) =>
        field(node, "right")?.type === "none" && !field(node, "type")
          ? []
          : bound(node, field(node, "left"), { type: field(node, "type")?.text, value: field(node, "right") }),
      named_expression: (node) => bound(node, field(node, "name"), { value: field(node, "value") }),
      for_statement: (node) =>
        bound(node, field(node, "left"), { value: field(node, "right"), part: "element" }, scopeAbove(node, FUNCTION)),
      for_in_clause: (node) =>
        bound(node, field(node, "left"), { value: field(node, "right"), part: "element" }, node.parent ?? undefined),
      as_pattern: (node) => {
        const value = partsOf(node)[0];
        const given = node.parent?.type === "except_clause" ? { type: value?.text } : { value };
        return bound(node, field(node, "alias"), given, scopeAbove(node, FUNCTION));
      },
    },
    wrappers: /^(Optional|Final|ClassVar|Annotated|Awaitable)$/,
    yields: /^(get|pop|popleft|setdefault)$/,
    keeps: /^(copy|values)$/,
  },
};
