// The languages of which only the declarations are read.
import type { Node } from "web-tree-sitter";
import type { DeclarationKind } from "../../model.js";
import type { Declaring, Grammar } from "../grammar.js";
import { above, each, field, fields, named, partsOf } from "../nodes.js";

const isPrivate = (node: Node): boolean =>
  node.children.some((child) => /modifier$/.test(child.type) && child.text === "private");
const member = (kind: DeclarationKind): ((node: Node) => Declaring | undefined) =>
  named(kind, (node) => ({ isPrivate: isPrivate(node) }));

export const cSharp: Grammar = {
  wasm: "c-sharp",
  kindNames: { struct_declaration: "struct", record_declaration: "record" },
  declarations: {
    ...each("class_declaration struct_declaration record_declaration", member("class")),
    interface_declaration: member("interface"),
    enum_declaration: member("enum"),
    delegate_declaration: member("type"),
    ...each("method_declaration local_function_statement", member("function")),
    constructor_declaration: member("constructor"),
    ...each("property_declaration event_declaration enum_member_declaration", member("variable")),
    ...each("field_declaration event_field_declaration", (node: Node) =>
      partsOf(node)
        .flatMap(partsOf)
        .map(
          (one) => one.type === "variable_declarator" && named("variable", () => ({ isPrivate: isPrivate(node) }))(one),
        ),
    ),
  },
};

/** C wraps a name in its pointers, parameters and initialiser. */
function declared(node: Node, declarator: Node): Declaring | undefined {
  let [name, isFunction] = [declarator, false];
  for (
    let inner: Node | undefined = name;
    inner;
    inner =
      field(name, "declarator") ?? (/^(reference|parenthesized)_/.test(name.type) ? partsOf(name).at(-1) : undefined)
  ) {
    name = inner;
    // `(*callback)(int)` is a variable.
    isFunction = name.type === "function_declarator" || (isFunction && name.type !== "parenthesized_declarator");
  }
  let owner: string | undefined;
  for (let inner = field(name, "name"); inner; inner = field(name, "name"))
    [owner, name] = [field(name, "scope")?.text ?? owner, inner];
  const kind = node.type === "type_definition" ? "type" : isFunction ? "function" : "variable";
  // A prototype outside a class only repeats the definition, and a function's locals are none.
  const isRepeat = node.type === "declaration" && (isFunction || !!above(node, /^compound_statement$/));
  const isStatic = node.parent?.type === "translation_unit" && node.text.startsWith("static ");
  return isRepeat || !/identifier$|_name$|^primitive_type$/.test(name.type)
    ? undefined
    : { name, kind, owner, isPrivate: isStatic };
}

const withBody =
  (kind: DeclarationKind) =>
  (node: Node): Declaring | undefined =>
    field(node, "body") && named(kind)(node);

/** C is read as the C++ that it nearly is. */
export const cpp: Grammar = {
  wasm: "cpp",
  kindNames: {
    struct_specifier: "struct",
    union_specifier: "union",
    preproc_def: "macro",
    preproc_function_def: "macro",
    property: "field",
  },
  declarations: {
    ...each("class_specifier struct_specifier union_specifier", withBody("class")),
    enum_specifier: withBody("enum"),
    namespace_definition: named("namespace"),
    alias_declaration: named("type"),
    ...each("enumerator preproc_def", named("variable")),
    preproc_function_def: named("function"),
    ...each("function_definition declaration field_declaration type_definition", (node: Node) =>
      fields(node, "declarator").map((one) => declared(node, one)),
    ),
  },
};

function rubyType(kind: DeclarationKind): (node: Node) => Declaring | undefined {
  return (node) => {
    const written = field(node, "name");
    return written && { name: field(written, "name") ?? written, kind, owner: field(written, "scope")?.text };
  };
}

export const ruby: Grammar = {
  wasm: "ruby",
  kindNames: { module: "module" },
  declarations: {
    ...each("class module", rubyType("class")),
    ...each("method singleton_method", named("function")),
    assignment: (node) => {
      const name = field(node, "left");
      return name?.type === "constant" && { name, kind: "variable" };
    },
  },
  canonical: (node) => (node.type === "string" ? node.text.replace(/^'([^'"#\\]*)'$/, '"$1"') : undefined),
};

export const php: Grammar = {
  wasm: "php",
  kindNames: { trait_declaration: "trait" },
  declarations: {
    ...each("class_declaration trait_declaration", named("class")),
    interface_declaration: named("interface"),
    enum_declaration: named("enum"),
    ...each("function_definition method_declaration", member("function")),
    enum_case: named("variable"),
    ...each("const_declaration property_declaration", (node: Node) =>
      partsOf(node).map((part) => {
        const [name] = part.type.endsWith("_element") ? part.descendantsOfType("name") : [];
        return name && { name, kind: "variable" as const, isPrivate: isPrivate(node) };
      }),
    ),
  },
};
