import type { Node } from "web-tree-sitter";
import { uniqueBy, groupBy } from "../../../platform/order.js";
import { nameOf } from "../../../platform/paths.js";
import type { ProjectTree } from "../../language.js";
import type { DeclarationKind, Import } from "../../model.js";
import { erasedType } from "../../spelling.js";
import type { Binding, Declaring, Grammar, Place, Shape } from "../grammar.js";
import {
  above,
  bareReference,
  C_LIKE_PROSE,
  childOf,
  each,
  field,
  fields,
  importOf,
  literals,
  memberBy,
  named,
  partsOf,
  scopeAbove,
  through,
  typedBy,
} from "../nodes.js";

const isPrivate = (node: Node): boolean => /\bprivate\b/.test(childOf(node, /^modifiers$/)?.text ?? "");

function typeOfParameter(node: Node): string {
  const type = field(node, "type") ?? partsOf(node).find((part) => part.type !== "modifiers");
  return `${type?.text ?? ""}${node.type === "spread_parameter" ? "..." : (field(node, "dimensions")?.text ?? "")}`;
}

function callable(kind: DeclarationKind): (node: Node) => Declaring | undefined {
  return named(kind, (node) => ({
    isPrivate: isPrivate(node),
    type: field(node, "type")?.text,
    parameters: partsOf(field(node, "parameters")).map((part) => erasedType(typeOfParameter(part))),
  }));
}

function type(kind: DeclarationKind): (node: Node) => Declaring | undefined {
  return named(kind, (node) => {
    const lists = node.children.filter((child) =>
      /^(superclass|super_interfaces|extends_interfaces)$/.test(child.type),
    );
    const bases = lists.flatMap(partsOf).flatMap((part) => (part.type === "type_list" ? partsOf(part) : part));
    return { isPrivate: isPrivate(node), bases: bases.map(({ text }) => text) };
  });
}

function variables(node: Node): (Declaring | undefined)[] {
  return fields(node, "declarator").map(
    named("variable", () => ({ isPrivate: isPrivate(node), type: field(node, "type")?.text })),
  );
}

function anonymous(node: Node): Declaring | undefined {
  const creator = node.parent;
  const name =
    field(creator, "type") ??
    (creator?.type === "enum_constant" ? field(above(node, /^enum_declaration$/), "name") : undefined);
  return name && { name, kind: "class", isAnonymous: true, bases: [name.text] };
}

function readImports(root: Node): Import[] {
  const pathIn = (node?: Node): string => childOf(node, /identifier$/)?.text ?? "";
  const clause = childOf(root, /^package_declaration$/);
  const stated = root.children
    .filter((node) => node.type === "import_declaration")
    .map((node) => {
      const as = childOf(node, /^asterisk$/) ? undefined : pathIn(node).split(".").at(-1);
      return importOf(node, pathIn(node), { names: [{ name: "*", as }] });
    });
  const spelled = uniqueBy(
    root.descendantsOfType("scoped_type_identifier").filter(({ text }) => /^([a-z]\w*\.){2,}[A-Z]\w*$/.test(text)),
    ({ text }) => text,
  );
  return [
    ...stated,
    ...spelled.map((node) => importOf(node, node.text, { implicit: true })),
    importOf(clause ?? root, pathIn(clause), { implicit: true, names: [{ name: "*" }] }),
  ];
}

const classOf = (path: string): string => nameOf(path).slice(0, -".java".length);
const sharedStart = (a: string, b: string): number => [...a].findIndex((letter, at) => letter !== b[at]);

/** A file is in the package that it says, whatever the build's source roots are. */
function locator(tree: ProjectTree): (from: string, specifier: string) => Place {
  const packages = groupBy(
    tree.paths.filter((path) => path.endsWith(".java")),
    (path) => tree.fileAt(path)?.imports.at(-1)?.specifier,
  );
  return (from, specifier) => {
    const parts = specifier.split(".");
    const nearestFirst = (paths: string[] = []): string[] =>
      paths.toSorted((a, b) => sharedStart(from, b) - sharedStart(from, a));
    if (packages.has(specifier)) return { paths: uniqueBy(nearestFirst(packages.get(specifier)), classOf), rest: [] };
    for (let count = parts.length - 1; count > 0; count--) {
      const files = packages.get(parts.slice(0, count).join("."));
      const [file] = nearestFirst(files?.filter((path) => classOf(path) === parts[count]));
      if (file) return { paths: [file], rest: parts.slice(count) };
      if (files && /^[A-Z]/.test(parts[count] ?? "")) return "unresolved";
    }
    return "external";
  };
}

const BLOCK =
  /^(block|constructor_body|for_statement|switch_block|try_with_resources_statement|catch_clause|lambda_expression|\w+_declaration)$/;

function local(node: Node, holder: Node, more: Partial<Binding> = {}): Binding | undefined {
  const name = field(holder, "name") ?? field(childOf(holder, /^variable_declarator$/), "name");
  const written = typeOfParameter(node);
  const scope = scopeAbove(node, BLOCK);
  return name && { name, scope, type: written === "var" ? undefined : written, value: field(holder, "value"), ...more };
}

function call(node: Node): Shape {
  const created = field(node, "type");
  const callee = created ? ({ is: "same", of: created } as const) : memberBy("object", "name")(node);
  return { is: "call", callee, args: partsOf(field(node, "arguments")), creates: !!created };
}

function operation(node: Node): Shape | undefined {
  if (/^([=!<>]=|[<>]|&&|\|\|)$/.test(field(node, "operator")?.text ?? "")) return { is: "typed", type: "boolean" };
  return partsOf(node).find((part) => part.type === "string_literal")
    ? { is: "typed", type: "String" }
    : through("same", "left")(node);
}

export const java: Grammar = {
  wasm: "java",
  declarations: {
    ...each("class_declaration record_declaration", type("class")),
    ...each("interface_declaration annotation_type_declaration", type("interface")),
    enum_declaration: type("enum"),
    ...each("method_declaration annotation_type_element_declaration", callable("function")),
    constructor_declaration: callable("constructor"),
    ...each("field_declaration constant_declaration", variables),
    enum_constant: named("variable", (node) => ({ type: field(above(node, /^enum_declaration$/), "name")?.text })),
    class_body: anonymous,
    // A record's component is also its accessor.
    formal_parameter: (node) =>
      node.parent?.parent?.type === "record_declaration" &&
      named("method", () => ({ type: typeOfParameter(node), parameters: [] }))(node),
  },
  kindNames: { record_declaration: "record", property: "field" },
  prose: C_LIKE_PROSE,
  imports: {
    separator: ".",
    read: readImports,
    locator,
    narrow: (tree, from, { names: [first] }, paths) =>
      first && !first.as ? paths.filter((path) => tree.fileAt(from)?.mentions(classOf(path))) : paths,
  },
  calls: {
    seesMembers: true,
    shapes: {
      ...each("identifier type_identifier", bareReference),
      this: () => ({ is: "self" }),
      super: () => ({ is: "super" }),
      field_access: memberBy("object", "field"),
      ...each("scoped_type_identifier method_reference", (node: Node) => {
        const [of, name] = [partsOf(node)[0], node.lastChild];
        return name && ({ is: "reference", of, name } as const);
      }),
      ...each("method_invocation object_creation_expression", call),
      ...each("generic_type parenthesized_expression", through("same")),
      ternary_expression: through("same", "consequence"),
      unary_expression: through("same", "operand"),
      binary_expression: operation,
      cast_expression: typedBy("type"),
      array_access: through("element", "array"),
      array_creation_expression: (node) => ({ is: "typed", type: `${field(node, "type")?.text}[]` }),
      decimal_integer_literal: (node) => ({ is: "typed", type: /l$/i.test(node.text) ? "long" : "int" }),
      decimal_floating_point_literal: (node) => ({ is: "typed", type: /f$/i.test(node.text) ? "float" : "double" }),
      ...literals({
        string_literal: "String",
        character_literal: "char",
        true: "boolean",
        false: "boolean",
        class_literal: "Class",
      }),
    },
    bindings: {
      ...each("formal_parameter spread_parameter catch_formal_parameter resource", (node: Node) => [local(node, node)]),
      local_variable_declaration: (node) => fields(node, "declarator").map((one) => local(node, one)),
      enhanced_for_statement: (node) => [local(node, node, { scope: node, part: "element" })],
      instanceof_expression: (node) => [local(node, node, { type: field(node, "right")?.text })],
      lambda_expression: (scope) => {
        const given = field(scope, "parameters");
        return (given?.type === "identifier" ? [given] : partsOf(given)).map(
          (name) => name.type === "identifier" && { name, scope },
        );
      },
      type_parameter: (node) => [
        node.firstNamedChild && { name: node.firstNamedChild, scope: node.parent?.parent ?? node },
      ],
    },
    yields: /^(get|remove|next|peek|poll|pop|getValue|getFirst|getLast|orElseThrow)$/,
    keeps: /^(iterator|values)$/,
  },
};
