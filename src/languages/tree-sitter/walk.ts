// The nodes of any grammar, as the search for holdings and constants sees them. It goes by the names that the grammars share.
import type { Node } from "web-tree-sitter";
import type { Syntax } from "../holdings.js";
import type { Grammar } from "./grammar.js";
import { childOf, field, partsOf } from "./nodes.js";

const STRING = /string(_literal|_content|_fragment)?$|^(heredoc_body|nowdoc_body|simple_symbol|preproc_arg)$/;
const LITERAL = /^(true|false|boolean|integer|float|number)$|^(?!composite|func)\w+_literal$/;
const NAME = /identifier$|^(name|constant|hash_key_symbol|instance_variable)$/;
const FUNCTION =
  /^(function_(definition|declaration|item)|(method|constructor)_declaration|(singleton_)?method|func_literal)$|lambda|closure|^(anonymous|arrow)_function/;
/** Their first part is given their last. */
const FIRST_AND_LAST =
  /^(keyed_element|array_element_initializer|(const|property)_element|variable_declarator|argument|initializer_pair)$/;
const BINDER = /parameter|declarat|assignment$|^for_/;

function leaf(node: Node): ReturnType<Syntax<Node>["leaf"]> {
  const { type } = node;
  if (STRING.test(type)) {
    if (childOf(node, /interpolation|^variable_name$|^string$/)) return undefined;
    return { kind: "string", text: node.text.replace(/^(?:[\w@$#]{0,3}["'`]+|:)|["'`]+#*$/g, "") };
  }
  if (NAME.test(type) && node.namedChildCount === 0) return { kind: "name", text: node.text.replace(/^@/, "") };
  return LITERAL.test(type) ? { kind: "literal", text: "" } : undefined;
}

function firstField(node: Node, names: string): Node | undefined {
  return names.split(" ").flatMap((name) => field(node, name) ?? [])[0];
}

function keyAndValue(node: Node): (Node | undefined)[] {
  const parts = partsOf(node);
  if (/^(argument_list|arguments)$/.test(node.type)) {
    // `get("retries", 3)`, where a text with spaces is likelier a help than a default.
    const at = parts.findIndex((part) => /^["']/.test(part.text));
    return at < 0 || /^["'].*\s/.test(parts[at + 1]?.text ?? "") ? [] : [parts[at], parts[at + 1]];
  }
  if (FIRST_AND_LAST.test(node.type)) return parts.length > 1 ? [parts[0], parts.at(-1)] : [];
  const operator = field(node, "operator")?.text ?? "=";
  if (!/^(:?=|\|\|=?|\?\?=?|or)$/.test(operator) || node.type.startsWith("for")) return [];
  const key =
    firstField(node, "key name left pattern declarator") ?? (node.type === "field_initializer" ? parts[0] : undefined);
  const last = parts.at(-1);
  const afterSign = last?.previousSibling?.type === "=" ? last : undefined;
  return [key, firstField(node, "value right default_value") ?? afterSign];
}

export function treeSyntax(
  grammar: Grammar,
  given: Pick<Syntax<Node>, "text" | "tag" | "constants" | "canonical">,
): Syntax<Node> {
  return {
    ...given,
    children: (node) =>
      partsOf(node).filter((child) => child.type !== "expression_statement" || grammar.canonical?.(child) !== ""),
    span: (node) => [node.startIndex, node.endIndex],
    leaf,
    pairs(node) {
      const [key, value] = keyAndValue(node);
      return key && value ? [[key, value]] : [];
    },
    nameOf: (node) => field(node, "name"),
    binds: (node, child) =>
      /parameters$/.test(node.type) ||
      (BINDER.test(node.type) && firstField(node, "name left pattern declarator")?.id === child.id),
    isFunction: ({ type }) => FUNCTION.test(type),
  };
}
