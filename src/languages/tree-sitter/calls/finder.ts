// Finds each place where a name is written, and asks what it means there. What cannot be settled is unconfirmed.
import type { Node } from "web-tree-sitter";
import { memoize } from "../../../platform/memo.js";
import { unique } from "../../../platform/order.js";
import type { Call, CallFinder, Declared, Use } from "../../calls.js";
import { type CodeIndex, qualifiedName } from "../../model.js";
import { parserFor } from "../engine.js";
import { isType, runs } from "../entities.js";
import type { CallRules, Grammar, Reference } from "../grammar.js";
import { above } from "../nodes.js";
import { parseType } from "../written-type.js";
import { finderByName } from "./by-name.js";
import { Evaluator, type CallShape } from "./evaluator.js";
import { isBeforeArguments, isDeclaring, occurrences, placeOf } from "./occurrences.js";
import { sameParameters, Scopes } from "./scopes.js";
import { Sources, type Member, type Source } from "./sources.js";
import { twinsOf } from "./twins.js";
import { spotOf } from "./value.js";

const IMPORT = /^(import_\w+|use_declaration|package_\w+|using_directive|namespace_use_declaration)$/;
/** How far above a name its call may be: a member, then brackets and type arguments. */
const HIGHEST_CALL = 4;

type Verdict = Pick<Use, "via" | "unconfirmed"> | undefined;
interface Site {
  node: Node;
  reference?: Reference;
  call?: CallShape;
}

class Finder implements CallFinder {
  private readonly scopes: Scopes;
  private readonly evaluator: Evaluator;
  private readonly twinsOf = memoize((member: Member) => twinsOf(this.sources, member));

  constructor(
    grammar: Grammar,
    private readonly rules: CallRules,
    private readonly sources: Sources,
  ) {
    this.scopes = new Scopes(grammar, rules, sources);
    this.evaluator = new Evaluator(rules, this.scopes);
  }

  private siteOf(node: Node): Site {
    const site: Site = { node };
    for (
      let [at, height]: [Node | null, number] = [node, 0];
      at && height <= HIGHEST_CALL && !site.call;
      [at, height] = [at.parent, height + 1]
    ) {
      const shape = this.evaluator.shapeOf(at);
      const reference =
        shape?.is === "call" ? this.evaluator.referenceIn(shape.callee) : shape?.is === "reference" ? shape : undefined;
      if (reference?.name.id === node.id)
        Object.assign(site, { reference, call: shape?.is === "call" ? shape : undefined });
    }
    return site;
  }

  /** The declarations that a site may mean; "foreign" for none of the project's, and undefined where that is unknown. */
  private meant(source: Source, { reference, call }: Site): Member[] | "foreign" | undefined {
    const value = call
      ? this.evaluator.calleeOf(source, call)
      : reference && this.evaluator.meaningOf(source, reference, reference.name.parent?.type === "method_reference");
    return value?.is === "declared" ? value.members : value && "foreign";
  }

  /** Whether a method stands in for one of a base type, a trait or an interface. */
  private implements(method: Member, base: Member): boolean {
    const [type, baseType] = [this.scopes.ownerOf(method), this.scopes.ownerOf(base)];
    if (!baseType || type === baseType || method.kind === "constructor" || !sameParameters(method, base)) return false;
    if (method.trait !== undefined) return this.scopes.typeNamed(spotOf(method), method.trait) === baseType;
    if (!type || !this.rules.implementsImplicitly) return !!type && this.scopes.derives(type, baseType);
    return (
      baseType.kind === "interface" &&
      baseType.children.every(({ declaration }) => this.scopes.membersOf(type, declaration.name).length > 0)
    );
  }

  /** Whether a receiver has a library's type that the method's own type extends or implements. */
  private isOfForeignBase(source: Source, receiver: Node, method: Member): boolean {
    const value = this.evaluator.valueOf(source, receiver);
    const bases = this.scopes.ownerOf(method)?.bases ?? [];
    return value?.is === "foreign" && bases.some((base) => parseType(base).path.at(-1) === value.name);
  }

  private judge(source: Source, site: Site, target: Member): Verdict {
    const meant = this.meant(source, site);
    const isMember = target.kind === "method" || target.kind === "property";
    const isRun = !!site.call || !!target.isGetter;
    const mayBeAnyones =
      !!this.rules.extendsAnyType &&
      isMember &&
      this.scopes.ownerOf(target)?.kind !== "class" &&
      this.scopes.ownerOf(target)?.kind !== "enum";
    if (meant === "foreign") {
      const receiver = isRun && isMember ? site.reference?.of : undefined;
      return receiver && (mayBeAnyones || this.isOfForeignBase(source, receiver, target))
        ? { unconfirmed: true }
        : undefined;
    }
    if (!meant)
      return isRun && isMember === !!site.reference?.of && target.kind !== "constructor"
        ? { unconfirmed: true }
        : undefined;
    if (
      target.kind === "constructor" &&
      site.call &&
      meant.some((one) =>
        isType(one) && !this.rules.seesMembers
          ? this.scopes.membersOf(one, target.declaration.name).includes(target)
          : one === target.parent,
      )
    ) {
      const chosen = this.evaluator.among(
        source,
        target.parent?.children.filter(({ kind }) => kind === "constructor") ?? [],
        site.call.args,
      );
      return chosen.includes(target)
        ? { unconfirmed: (chosen.length > 1 && !!target.parameters) || undefined }
        : undefined;
    }
    // Twins of one type and trait are one function under `cfg`, build tags or `@overload`.
    const isOpen = meant.some((one) => one.trait !== meant[0]?.trait || (!!one.parameters && one !== meant[0]));
    if (meant.includes(target)) return { unconfirmed: isOpen || undefined };
    // What a twin calls in its own file is its own.
    const twin = meant.find((one) => one.source !== source && this.twinsOf(target).has(one));
    if (twin) return { unconfirmed: isOpen || !this.twinsOf(target).get(twin) || undefined };
    const related =
      isMember &&
      meant.find(
        (one) =>
          one.declaration.name === target.declaration.name &&
          (this.implements(one, target) || this.implements(target, one)),
      );
    if (!related || (this.rules.implementsImplicitly && !this.implements(target, related))) return undefined;
    // A call of the base runs this method only if the object is of its type.
    return {
      via: qualifiedName(related.declaration),
      unconfirmed: isOpen || this.implements(target, related) || undefined,
    };
  }

  /** The names that may stand for a declaration in a file: its own, an import's, or a local's. */
  private namesFor(source: Source, names: string[]): string[] {
    const imported = source.imports.flatMap((item) =>
      item.names.flatMap(({ name, as }) => (as && names.includes(name) ? as : [])),
    );
    const assigned = new RegExp(
      `(\\w+)\\s*:?=\\s*[\\w.:()]*\\b(?:${names.map((name) => name.replace(/\W/g, ".")).join("|")})\\s*;?\\s*$`,
      "gm",
    );
    return unique([...names, ...imported, ...[...source.text.matchAll(assigned)].map(([, alias = ""]) => alias)]);
  }

  private useAt(source: Source, node: Node, target: Member, isAlias: boolean): Use | undefined {
    const place = placeOf(source, node);
    if (isDeclaring(source, node) || (isAlias && !isBeforeArguments(source, node))) return undefined;
    if (above(node, IMPORT)) {
      const value = this.scopes.named({ source, offset: node.startIndex }, node.text);
      return value?.is === "declared" && value.members.includes(target) ? { ...place, kind: "import" } : undefined;
    }
    if (target.node.type === "macro_definition")
      return source.text[node.endIndex] === "!" ? { ...place, kind: "call" } : undefined;
    if (source.text[node.endIndex] === "!" && source.text[node.endIndex + 1] !== "=") return undefined;
    if (/^(token_tree|ERROR)$/.test(node.parent?.type ?? ""))
      return isBeforeArguments(source, node) && !isAlias ? { ...place, kind: "call", unconfirmed: true } : undefined;
    const site = this.siteOf(node);
    const isLabel = node.parent?.type === "keyword_argument" && node.parent.startIndex === node.startIndex;
    const verdict = site.reference && !isLabel ? this.judge(source, site, target) : undefined;
    if (!verdict || (isAlias && verdict.unconfirmed && !verdict.via)) return undefined;
    const isMade = isType(target) || target.kind === "constructor";
    const isLiteral = /^(composite_literal|struct_expression)$/.test(
      (site.reference?.of ? node.parent?.parent : node.parent)?.type ?? "",
    );
    const kind =
      site.call || isLiteral
        ? isMade
          ? "new"
          : "call"
        : target.isGetter
          ? "call"
          : isType(target)
            ? "type"
            : "reference";
    return { ...place, kind, ...verdict };
  }

  private memberFor({ path, declaration }: Declared): Member | undefined {
    return this.sources
      .open(path)
      .members.find((one) => one.declaration.offset === declaration.offset && !one.isAnonymous);
  }

  usesOf(declared: Declared): Use[] {
    const target = this.memberFor(declared);
    if (!target) return [];
    const names = unique([
      target.declaration.name,
      ...(target.kind === "constructor" && target.parent ? [target.parent.declaration.name] : []),
    ]);
    const isOwnOnly = target.declaration.local && target.kind !== "method";
    const files = [...this.sources.index.files.values()].filter(
      (file) => (!isOwnOnly || file.path === declared.path) && names.some((name) => file.mentions(name)),
    );
    return files.flatMap(({ path }) => {
      const source = this.sources.open(path);
      return this.namesFor(source, names).flatMap((name) =>
        occurrences(source, name).flatMap((node) => this.useAt(source, node, target, !names.includes(name)) ?? []),
      );
    });
  }

  callsOf(declared: Declared): Call[] {
    const target = this.memberFor(declared);
    const { source } = target ?? {};
    if (!target || !source) return [];
    return target.node
      .descendantsOfType(["identifier", "field_identifier", "type_identifier"])
      .flatMap((node): Call[] => {
        const site = this.siteOf(node);
        const meant = site.call || site.reference?.of ? this.meant(source, site) : undefined;
        const [first, second] = Array.isArray(meant) ? meant : [];
        if (!first || !(site.call ? runs(first) || isType(first) : first.isGetter)) return [];
        const isOpen = !!second && (!!second.parameters || second.trait !== first.trait);
        const twins = first.source === source ? [] : this.twinsOf(first);
        return [[first, true] as const, ...twins].map(([callee, isCertain]) => ({
          ...placeOf(source, node),
          kind: isType(first) ? "new" : "call",
          to: callee.source.path,
          toOffset: callee.declaration.offset,
          unconfirmed: isOpen || !isCertain || undefined,
        }));
      });
  }

  close(): void {
    this.sources.close();
  }
}

export async function createFinder(grammar: Grammar, index: CodeIndex): Promise<CallFinder> {
  const sources = new Sources(index, grammar, await parserFor(grammar));
  return grammar.calls ? new Finder(grammar, grammar.calls, sources) : finderByName(sources);
}
