import type { Node, Tree } from "web-tree-sitter";
import type { DeclarationKind } from "../../model.js";
import type { Binding, Declaring, Grammar } from "../grammar.js";
import {
  above,
  bareReference,
  callBy,
  childOf,
  each,
  field,
  literals,
  memberBy,
  named,
  partsOf,
  scopeAbove,
  through,
  typedBy,
} from "../nodes.js";
import { attributesOf, rustImports } from "./rust-imports.js";

function item(kind: DeclarationKind, more?: (node: Node) => Partial<Declaring>): (node: Node) => Declaring | undefined {
  return named(kind, (node) => {
    const holder = node.parent?.parent;
    const block = holder?.type === "impl_item" ? holder : undefined;
    const trait = field(block, "trait")?.text;
    const isOpen =
      trait !== undefined || /^(trait|enum)_item$/.test(holder?.type ?? "") || node.type === "macro_definition";
    return {
      attributes: attributesOf(node),
      isPrivate: !isOpen && !childOf(node, /^visibility_modifier$/),
      owner: field(block, "type")?.text,
      trait,
      type: (field(node, "return_type") ?? field(node, "type"))?.text,
      ...more?.(node),
    };
  });
}

/** The names in a pattern. Only a plain one, or the one inside `Some` or `Ok`, gets what is known of the value. */
function bound(pattern: Node | undefined, scope: Node, given: Pick<Binding, "type" | "value" | "part">): Binding[] {
  const names =
    pattern
      ?.descendantsOfType(["identifier", "shorthand_field_identifier"])
      .filter(({ text, parent }) => /^[a-z_]/.test(text) && !parent?.type.startsWith("scoped")) ?? [];
  const text = pattern?.text.replace(/\b(mut|ref)\s+|&/g, "") ?? "";
  const known = /^\w+$/.test(text)
    ? given
    : /^(Some|Ok)\(\w+\)$/.test(text) && !given.part && !given.type
      ? { ...given, part: "element" as const }
      : {};
  return names.map((name) => ({ name, scope, ...known }));
}

const FUNCTION = /^(function_item|function_signature_item|closure_expression)$/;

/** A macro's tokens, without the braces of an arm or a closure. */
function tokensIn(tree: Node): Node[] {
  return tree.children.flatMap((part, at, all) =>
    part.type === "token_tree" && part.firstChild?.type === "{" && /^(=>|\|\|?)$/.test(all[at - 1]?.type ?? "")
      ? tokensIn(part).slice(1, -1)
      : part,
  );
}

/** rustfmt puts braces around an arm or a closure that grows too long, and takes them away again. */
function canonical(node: Node): Node | (string | Node)[] | undefined {
  // `[0; 4]` is not `[0, 4]`.
  if (/^(array_expression|token_tree)$/.test(node.type))
    return tokensIn(node).map((part) => (part.type === ";" && node.firstChild?.type === "[" ? ";" : part));
  if (node.type !== "block" || !/^(match_arm|closure_expression)$/.test(node.parent?.type ?? "")) return undefined;
  const [only, another] = partsOf(node);
  if (!only || another) return undefined;
  const inner = only.type === "expression_statement" ? partsOf(only)[0] : only;
  return only.text.endsWith(";") && !/^(return|break|continue)_/.test(inner?.type ?? "") ? undefined : inner;
}

/** Most macros take expressions, so `assert!(a.b())` is read as the call `assert (a.b())` wherever that parses. */
function expose(text: string, parse: (text: string) => Tree): string {
  const tree = parse(text);
  let [exposed, end] = ["", 0];
  for (const node of tree.rootNode.descendantsOfType("macro_invocation")) {
    if (!above(node, /^function_item$/)) continue;
    const asCall = node.text.replace(/\bvec!(?=\[)/g, "    ").replace(/(?<=\w)!(?=\()/g, " ");
    const trial = parse(`fn f() { ${asCall}; }`);
    if (!trial.rootNode.hasError) [exposed, end] = [exposed + text.slice(end, node.startIndex) + asCall, node.endIndex];
    trial.delete();
  }
  tree.delete();
  return exposed + text.slice(end);
}

export const rust: Grammar = {
  wasm: "rust",
  declarations: {
    ...each("function_item function_signature_item macro_definition", item("function")),
    ...each("struct_item union_item", item("class")),
    enum_item: item("enum"),
    trait_item: item("interface", (node) => ({ bases: partsOf(field(node, "bounds")).map(({ text }) => text) })),
    ...each("type_item associated_type", item("type")),
    ...each("const_item static_item enum_variant", item("variable")),
    field_declaration: (node) => node.parent?.parent?.type !== "enum_variant" && item("variable")(node),
    mod_item: (node) => !!field(node, "body") && item("namespace")(node),
  },
  kindNames: {
    struct_item: "struct",
    union_item: "union",
    trait_item: "trait",
    mod_item: "module",
    macro_definition: "macro",
    field_declaration: "field",
    enum_variant: "variant",
  },
  canonical,
  inlineTests: /^\s*#\[(\w+::)?test\b/m,
  imports: rustImports,
  calls: {
    extendsAnyType: true,
    expose,
    shapes: {
      ...each("identifier type_identifier crate super", (node: Node) =>
        node.text === "Self" ? ({ is: "typed", type: "Self" } as const) : bareReference(node),
      ),
      self: (node) => (node.parent?.type.startsWith("scoped") ? bareReference(node) : { is: "self" }),
      field_expression: memberBy("value", "field"),
      ...each("scoped_identifier scoped_type_identifier", memberBy("path", "name")),
      generic_function: through("same", "function"),
      ...each("generic_type generic_type_with_turbofish", through("same", "type")),
      call_expression: callBy("function"),
      macro_invocation: callBy("macro"),
      struct_expression: typedBy("name"),
      type_cast_expression: typedBy("type"),
      reference_expression: through("same", "value"),
      ...each("parenthesized_expression await_expression unary_expression", through("same")),
      ...each("try_expression index_expression", through("element")),
      ...literals({
        string_literal: "str",
        raw_string_literal: "str",
        integer_literal: "i32",
        array_expression: "Vec",
      }),
    },
    bindings: {
      parameter: (node) =>
        bound(field(node, "pattern"), scopeAbove(node, FUNCTION), { type: field(node, "type")?.text }),
      closure_parameters: (node) =>
        partsOf(node).flatMap((part) => (part.type === "parameter" ? [] : bound(part, node.parent ?? node, {}))),
      let_declaration: (node) =>
        bound(field(node, "pattern"), node.parent ?? node, {
          type: field(node, "type")?.text,
          value: field(node, "value"),
        }),
      let_condition: (node) =>
        bound(field(node, "pattern"), scopeAbove(node, /^(if|while)_expression$|^match_arm$/), {
          value: field(node, "value"),
        }),
      for_expression: (node) => bound(field(node, "pattern"), node, { value: field(node, "value"), part: "element" }),
      match_arm: (node) =>
        bound(partsOf(field(node, "pattern"))[0], node, { value: field(above(node, /^match_expression$/), "value") }),
      type_parameters: (node) =>
        partsOf(node).map((part) => {
          const [name] = part.descendantsOfType("type_identifier");
          return name && { name, scope: node.parent ?? node };
        }),
    },
    wrappers: /^(Box|Arc|Rc|Pin|Cow)$/,
    yields: /^(unwrap|expect|unwrap_err|unwrap_or\w*)$/,
    keeps: /^(clone|as_ref|as_mut|as_deref|to_owned|iter|iter_mut|into_iter|take|ok_or\w*|map_err)$/,
  },
};
