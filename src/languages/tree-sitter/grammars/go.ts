import type { Node } from "web-tree-sitter";
import { groupBy } from "../../../platform/order.js";
import { nameOf, parentOf, isWithin, normalisePath } from "../../../platform/paths.js";
import type { ProjectTree } from "../../language.js";
import type { Import } from "../../model.js";
import type { Binding, Declaring, Grammar, Place, Shape } from "../grammar.js";
import {
  above,
  bareReference,
  C_LIKE_PROSE,
  callBy,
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

const isPrivate = (name: Node | undefined): boolean => !/^\p{Lu}/u.test(name?.text ?? "");

function callable(node: Node): Partial<Declaring> {
  const owner = field(partsOf(field(node, "receiver"))[0], "type")?.text;
  return { isPrivate: isPrivate(field(node, "name")), type: field(node, "result")?.text, owner };
}

function typeSpec(node: Node): Partial<Declaring> {
  const type = field(node, "type");
  const kind = type?.type === "struct_type" ? "class" : type?.type === "interface_type" ? "interface" : "type";
  const members = partsOf(kind === "class" ? partsOf(type)[0] : kind === "interface" ? type : undefined);
  const bases = members.flatMap((member) => (field(member, "name") ? [] : (field(member, "type") ?? member).text));
  return {
    kind,
    bases,
    isPrivate: isPrivate(field(node, "name")),
    type: node.type === "type_alias" ? type?.text : undefined,
  };
}

function values(node: Node): Declaring[] {
  // The fields of a struct that has no name, as in a table of tests, are no declarations.
  if (node.type === "field_declaration" && node.parent?.parent?.parent?.type !== "type_spec") return [];
  const given = partsOf(field(node, "value"));
  const isCounted = node.type === "const_spec" && !!node.parent?.text.includes("iota");
  const position = isCounted ? partsOf(node.parent).findIndex(({ id }) => id === node.id) : undefined;
  return fields(node, "name").flatMap((name, at) =>
    name.text === "_"
      ? []
      : {
          name,
          kind: "variable",
          isPrivate: isPrivate(name),
          type: field(node, "type")?.text,
          value: given[at],
          position,
        },
  );
}

const PACKAGE = "package ";

function readImports(root: Node): Import[] {
  const clause = childOf(root, /^package_clause$/);
  const own = clause
    ? [importOf(clause, PACKAGE + partsOf(clause)[0]?.text, { implicit: true, names: [{ name: "*" }] })]
    : [];
  const specs = root.children.flatMap((node) =>
    node.type === "import_declaration" ? node.descendantsOfType("import_spec") : [],
  );
  const stated = specs.map((node) => {
    const specifier = field(node, "path")?.text.slice(1, -1) ?? "";
    const as = field(node, "name")?.text ?? nameOf(specifier.replace(/[/.]v\d+$/, "")).replace(/^go-/, "");
    return importOf(node, specifier, { names: as === "_" ? [] : [{ name: "*", as: as === "." ? undefined : as }] });
  });
  return [...stated, ...own];
}

const isTest = (path: string): boolean => path.endsWith("_test.go");

function locator(tree: ProjectTree): (from: string, specifier: string) => Place {
  const packages = groupBy(
    tree.paths.filter((path) => path.endsWith(".go")),
    parentOf,
  );
  const modules = tree.paths
    .filter((path) => nameOf(path) === "go.mod")
    .flatMap((path) => {
      const name = /^module\s+"?([^\s"]+)/m.exec(tree.readConfig(path) ?? "")?.[1];
      return name ? { name, folder: parentOf(path) } : [];
    })
    .sort((a, b) => b.name.length - a.name.length);
  return (from, specifier) => {
    if (specifier.startsWith(PACKAGE)) {
      const isSame = (path: string): boolean =>
        (isTest(from) || !isTest(path)) && tree.fileAt(path)?.imports.at(-1)?.specifier === specifier;
      return { paths: packages.get(parentOf(from))?.filter(isSame) ?? [], rest: [] };
    }
    const fitting = modules.filter(({ name }) => isWithin(specifier, name));
    const found = fitting
      .map(({ name, folder }) => packages.get(normalisePath(folder + specifier.slice(name.length))))
      .find(Boolean);
    if (found) return { paths: found.filter((path) => !isTest(path)), rest: [] };
    // Another major version, or a module in a subfolder of the same repository, is a library.
    return fitting.some(
      ({ name, folder }) => isWithin(from, folder) && !/^\/v\d+(\/|$)/.test(specifier.slice(name.length)),
    )
      ? "unresolved"
      : "external";
  };
}

const BLOCK = /^(block|if_statement|for_statement|\w+_switch_statement|\w+_case)$/;

function assigned(node: Node, names: Node[], given: Node[], type?: string): Binding[] {
  if (!above(node, /^block$/)) return [];
  const scope = scopeAbove(node, BLOCK);
  const isSpread = given.length === 1 && names.length > 1;
  // The second result of a lookup or an assertion says whether it worked.
  const isChecked = isSpread && given[0]?.type !== "call_expression";
  return names.map((name, at) => ({
    name,
    scope,
    type,
    value: given[isSpread && !isChecked ? 0 : at],
    part: isSpread && !isChecked ? at : undefined,
  }));
}

function parameter(node: Node): Binding[] {
  const scope = node.parent?.parent;
  const type = (node.type.startsWith("variadic") ? "[]" : "") + field(node, "type")?.text;
  return scope && field(scope, "body")
    ? fields(node, "name").map((name) => ({ name, scope, type: node.type.startsWith("type") ? undefined : type }))
    : [];
}

function call(node: Node): Shape {
  const [first] = partsOf(field(node, "arguments"));
  return /^(new|make)$/.test(field(node, "function")?.text ?? "") && first
    ? { is: "typed", type: first.text }
    : callBy("function")(node);
}

export const go: Grammar = {
  wasm: "go",
  declarations: {
    ...each("function_declaration method_declaration", named("function", callable)),
    method_elem: (node) => node.parent?.parent?.type === "type_spec" && named("function", callable)(node),
    ...each("type_spec type_alias", named("type", typeSpec)),
    ...each("const_spec var_spec field_declaration", values),
  },
  kindNames: { class: "struct", property: "field" },
  prose: C_LIKE_PROSE,
  imports: {
    separator: "/",
    read: readImports,
    locator,
    narrow: (tree, from, { implicit }, paths) => {
      const user = tree.fileAt(from);
      const isUsed = (path: string): boolean =>
        !!tree
          .fileAt(path)
          ?.declarations.some(
            ({ name, kind, local }) =>
              !local && kind !== "property" && !/^(init|main)$/.test(name) && user?.mentions(name),
          );
      return implicit ? paths.filter(isUsed) : paths;
    },
  },
  calls: {
    implementsImplicitly: true,
    isClosedToLibraries: true,
    shapes: {
      ...each("identifier type_identifier package_identifier", bareReference),
      selector_expression: memberBy("operand", "field"),
      qualified_type: memberBy("package", "name"),
      call_expression: call,
      ...each("composite_literal type_assertion_expression type_conversion_expression", typedBy("type")),
      func_literal: (node) => ({ is: "typed", type: `func() ${field(node, "result")?.text ?? ""}` }),
      unary_expression: (node) => through(node.text.startsWith("<-") ? "element" : "same", "operand")(node),
      slice_expression: through("same", "operand"),
      index_expression: through("element", "operand"),
      parenthesized_expression: through("same"),
      ...literals({ interpreted_string_literal: "string", raw_string_literal: "string", int_literal: "int" }),
    },
    bindings: {
      ...each("parameter_declaration variadic_parameter_declaration type_parameter_declaration", parameter),
      short_var_declaration: (node) => assigned(node, partsOf(field(node, "left")), partsOf(field(node, "right"))),
      ...each("var_spec const_spec", (node: Node) =>
        assigned(node, fields(node, "name"), partsOf(field(node, "value")), field(node, "type")?.text),
      ),
      range_clause: (node) =>
        partsOf(field(node, "left")).map((name, at) => ({
          name,
          scope: scopeAbove(node, BLOCK),
          ...(at === 1 && { value: field(node, "right"), part: "element" }),
        })),
      type_switch_statement: (node) =>
        partsOf(field(node, "alias")).flatMap((name) =>
          partsOf(node).flatMap((scope) =>
            scope.type.endsWith("_case")
              ? { name, scope, type: fields(scope, "type").length === 1 ? field(scope, "type")?.text : undefined }
              : [],
          ),
        ),
    },
  },
};
