// All that the engine knows of a language: which nodes declare, import, bind and call, and where its imports lead.
import type { Node, Tree } from "web-tree-sitter";
import type { ProjectTree, Resolution } from "../language.js";
import type { Alias, DeclarationKind, Import, KindName } from "../model.js";

type Maybe<T> = T | null | undefined | false;

/** A declaration, as the grammar's nodes give it. */
export interface Declaring {
  name: Node;
  kind: DeclarationKind;
  /** All of it, with its decorators. By default, the node that was asked about. */
  node?: Node;
  /** What stands before it and belongs to it, such as Rust's attributes. */
  attributes?: Node[];
  isPrivate?: boolean;
  /** The type that it is attached to from outside, as by a Go receiver or a Rust `impl`. */
  owner?: string;
  /** The trait that it implements. */
  trait?: string;
  /** Its type as written; for a function, what it returns. */
  type?: string;
  value?: Node | null;
  /** The types that it extends, implements or embeds. */
  bases?: string[];
  /** Their types, where a name can be overloaded. */
  parameters?: string[];
  /** Reading it runs it. */
  isGetter?: boolean;
  /** It has no name of its own, and is listed nowhere. */
  isAnonymous?: boolean;
  /** It belongs to the class around the method that it stands in. */
  isOfInstance?: boolean;
  /** Whatever else its meaning rests on, such as its place among Go's `iota` constants. */
  position?: number;
}

/** A parameter or local. With neither `type` nor `value`, nothing is known of it. */
export interface Binding {
  name: Node;
  /** The node within which it is seen. */
  scope: Node;
  type?: string;
  value?: Node | null;
  /** It is an element of `value`, or the part of it at this place. */
  part?: "element" | number;
  /** It is the object, or the class, that the method is called on. */
  receiver?: "instance" | "class";
}

/** `name`, or `of.name`. */
export interface Reference {
  is: "reference";
  of?: Node | null;
  name: Node;
}

/** What an expression is made of. */
export type Shape =
  | Reference
  | { is: "call"; callee?: Shape; args: Node[]; creates?: boolean }
  | { is: "typed"; type: string }
  | { is: "same" | "element"; of: Node }
  | { is: "self" | "super" };

/** Where a specifier leads: to some files, and from there by `rest` to something that they declare. */
export type Place = { paths: string[]; rest: string[] } | "external" | "unresolved";

export interface ImportRules {
  /** Between the parts of a specifier. */
  separator: string;
  read(root: Node): Import[];
  /** The specifiers that a file points elsewhere than the usual layout would. */
  aliases?(root: Node, path: string): Alias[];
  locator(tree: ProjectTree): (from: string, specifier: string) => Place;
  /** Of the files that a whole package's import leads to, those that the importing file uses. By default, all. */
  narrow?(tree: ProjectTree, from: string, item: Import, paths: string[]): Resolution;
  /** The specifier of a module's child, as seen from that module's own file. */
  child?: (path: string, name: string) => string | undefined;
}

export interface CallRules {
  /** Rewrites a text, at the same length, so that more of it parses as code. */
  expose?(text: string, parse: (text: string) => Tree): string;
  shapes: Record<string, (node: Node) => Maybe<Shape>>;
  bindings: Record<string, (node: Node) => Maybe<Binding>[]>;
  /** A method sees its class's members by their bare names. */
  seesMembers?: boolean;
  /** A local is seen in all its function, also above its first assignment. */
  hoists?: boolean;
  /** A type implements an interface by having its methods. */
  implementsImplicitly?: boolean;
  /** What a library returns is no type of the project's, unless the call says so. */
  isClosedToLibraries?: boolean;
  /** The project can give methods to types that are not its own. */
  extendsAnyType?: boolean;
  /** A library's types that stand for their first argument, and its methods that give an element or the same value. */
  wrappers?: RegExp;
  yields?: RegExp;
  keeps?: RegExp;
}

export interface Grammar {
  /** `tree-sitter-NAME.wasm`. */
  wasm: string;
  /** By node type. */
  declarations: Record<string, (node: Node) => Maybe<Declaring> | Maybe<Declaring>[]>;
  /** What its users call a declaration, by node type or else by kind, where that is not the kind itself. */
  kindNames?: Record<string, KindName>;
  /** Matches its comments and strings, where no name in them is code. */
  prose?: RegExp;
  /** A fingerprint's text for a node, where that is not its tokens; "" leaves it out. A list stands for its children. */
  canonical?(node: Node): string | Node | (string | Node)[] | undefined;
  /** Rewrites a text that did not parse, at the same length, without what the grammar is known to trip over. */
  soften?(text: string): string;
  /** Nodes whose brackets, and braces, a formatter may add or remove. */
  transparent?: RegExp;
  /** Matches a file that holds its own tests. */
  inlineTests?: RegExp;
  imports?: ImportRules;
  calls?: CallRules;
}
