// What a name means: in a file, in a module, or on a type.
import { readSource } from "../../../platform/files.js";
import { parentOf } from "../../../platform/paths.js";
import { aliasesOf, type Import } from "../../model.js";
import { isType, runs } from "../entities.js";
import type { CallRules, Grammar, Place } from "../grammar.js";
import { FUNCTION, parseType, TUPLE, UNION } from "../written-type.js";
import type { Member, Source, Sources } from "./sources.js";
import { declared, FOREIGN, spotOf, type Spot, type Value } from "./value.js";

const SAYS_NOTHING = /^(Any|any|object|Callable|_|)$/;
/** Code can define things by one another in a circle. */
const DEEPEST = 40;

export class Scopes {
  private readonly locate: (from: string, specifier: string) => Place;
  private readonly seeking = new Set<string>();
  private depth = 0;

  constructor(
    private readonly grammar: Grammar,
    private readonly rules: CallRules,
    private readonly sources: Sources,
  ) {
    const { root, paths, files } = sources.index;
    const tree = {
      root,
      paths,
      aliases: aliasesOf(files.values()),
      readConfig: (path: string) => readSource(root, path),
      fileAt: (path: string) => files.get(path),
    };
    this.locate = grammar.imports?.locator(tree) ?? ((): Place => "external");
  }

  /** Gives up where a question leads back to itself. */
  guarded<T>(key: string, work: () => T): T | undefined {
    if (this.seeking.has(key) || this.depth > DEEPEST) return undefined;
    this.seeking.add(key);
    this.depth++;
    try {
      return work();
    } finally {
      this.seeking.delete(key);
      this.depth--;
    }
  }

  /** What a specifier leads to. */
  located(from: string, specifier: string): Value | undefined {
    const place = this.locate(from, specifier);
    if (typeof place === "string") return place === "external" ? FOREIGN : undefined;
    const start: Value = { is: "module", paths: place.paths, within: [from, specifier] };
    return place.rest.reduce<Value | undefined>((value, name) => this.memberOf(value, name), start);
  }

  private imported({ path }: Source, imports: Import[], wanted: string): Value | undefined {
    for (const { specifier, names, implicit } of imports) {
      for (const { name, as = name } of implicit ? [] : names) {
        // Python's `import a.b` binds `a`.
        if (as.startsWith(`${wanted}.`)) return this.located(path, wanted);
        if (as !== wanted) continue;
        const home =
          this.locate(path, specifier) === "external"
            ? (this.relative(path, specifier) ?? FOREIGN)
            : this.located(path, specifier);
        const value = name === "*" ? home : this.memberOf(home, name);
        if (value) return value;
      }
    }
    const stars = imports.filter(({ names: [first] }) => first?.name === "*" && !first.as);
    for (const { specifier } of stars) {
      const home = this.located(path, specifier);
      const value = home?.is === "foreign" ? undefined : this.memberOf(home, wanted);
      if (value) return value;
    }
    return undefined;
  }

  /** A Rust path may start at anything that is in scope. */
  private relative(path: string, specifier: string): Value | undefined {
    if (this.grammar.imports?.separator !== "::" || !specifier.includes("::")) return undefined;
    const [head = "", ...rest] = specifier.split("::");
    return rest.reduce((value, name) => this.memberOf(value, name), this.inFile(this.sources.open(path), head));
  }

  private inFile(source: Source, name: string, imports = source.imports): Value | undefined {
    return (
      declared(source.top.get(name)) ??
      this.guarded(`${source.path} ${name} ${imports.length}`, () => this.imported(source, imports, name))
    );
  }

  private inModule({ paths, within }: Value & { is: "module" }, name: string): Value | undefined {
    const { files } = this.sources.index;
    const { child, separator } = this.grammar.imports ?? {};
    for (const path of paths) {
      // Only where modules hold modules do they also pass on what they import.
      const mayHave = child ?? files.get(path)?.declarations.some((one) => one.name === name && !one.container);
      const value =
        mayHave &&
        (child ? this.inFile(this.sources.open(path), name) : declared(this.sources.open(path).top.get(name)));
      if (value) return value;
    }
    const [from, specifier] = paths[0]
      ? [paths[0], child?.(paths[0], name)]
      : [within?.[0], within && child && `${within[1].replace(/\.$/, "")}${separator}${name}`];
    const place = from && specifier ? this.locate(from, specifier) : undefined;
    return typeof place === "object" && place.rest.length === 0
      ? { is: "module", paths: place.paths, within: [from ?? "", specifier ?? ""] }
      : undefined;
  }

  /** A name that is no local. What nothing declares or imports is the language's own. */
  named({ source, offset }: Spot, name: string, fits: (member: Member) => boolean = () => true): Value | undefined {
    const innermost = source.holderAt(offset);
    for (let holder = innermost; holder; holder = holder.parent) {
      const isSeen = !isType(holder) || this.rules.seesMembers || (holder === innermost && this.rules.hoists);
      const all = !isSeen
        ? []
        : isType(holder)
          ? this.membersOf(holder, name)
          : holder.children.filter((one) => one.declaration.name === name && one.owner === undefined);
      const found = declared(all.filter((one) => one.kind !== "constructor" && fits(one)));
      if (found) return found;
    }
    // An import within the function or inline module comes before those above it.
    const line = innermost?.declaration.endLine ?? Infinity;
    const imports = source.imports.toSorted((a, b) => Number(a.line > line) - Number(b.line > line) || b.line - a.line);
    const stated = imports.toSorted((a, b) => Number(!!a.implicit) - Number(!!b.implicit));
    return (
      this.inFile(source, name, stated) ??
      (this.grammar.imports?.separator === "::"
        ? this.located(source.path, name)
        : this.isImported(source, name)
          ? undefined
          : FOREIGN)
    );
  }

  private isImported({ imports }: Source, wanted: string): boolean {
    return imports.some(({ names }) => names.some(({ name, as = name }) => as === wanted));
  }

  /** The type whose method or body holds a spot. */
  typeAround(spot: Spot): Member | undefined {
    for (let holder = spot.source.holderAt(spot.offset); holder; holder = holder.parent) {
      if (holder.owner !== undefined) return this.ownerOf(holder);
      if (isType(holder)) return holder;
    }
    return undefined;
  }

  ownerOf(member: Member): Member | undefined {
    if (member.owner === undefined) return member.parent && isType(member.parent) ? member.parent : undefined;
    return this.typeNamed({ source: member.source, offset: member.node.startIndex - 1 }, member.owner);
  }

  typeNamed(spot: Spot, written: string): Member | undefined {
    const value = this.instanceOf(spot, written);
    return value?.is === "instance" ? value.type : undefined;
  }

  /** A value of a type as it is written at a spot. */
  instanceOf(spot: Spot, written: string): Value | undefined {
    return this.guarded(`${spot.source.path} ${spot.offset} ${written}`, () => this.readType(spot, written));
  }

  private readType(spot: Spot, written: string): Value | undefined {
    const { path, args } = parseType(written);
    const [head = "", ...rest] = path;
    const name = path.at(-1) ?? "";
    const choices = args.filter((one) => one !== "None");
    if (name === UNION || name === "Union" || (name === TUPLE && args.length === 1))
      return choices.length === 1 ? this.instanceOf(spot, choices[0] ?? "") : undefined;
    const foreign = (): Value => ({ is: "foreign", name, holds: args.map((one) => this.instanceOf(spot, one)) });
    if (/^\W/.test(name) || name === FUNCTION) return foreign();
    const isParameter = spot.source.bindings
      .get(head)
      ?.some(
        ({ scope, name: node }) =>
          node.type === "type_identifier" && scope.startIndex <= spot.offset + 1 && spot.offset < scope.endIndex,
      );
    if (SAYS_NOTHING.test(name) || isParameter || (head === "Self" && rest.length > 0)) return undefined;
    const start =
      head === "Self" ? declared([this.typeAround(spot) ?? []].flat()) : this.named(spot, head, (one) => !runs(one));
    const value = rest.reduce((outer, part) => this.memberOf(outer, part), start);
    if (value?.is === "foreign")
      return this.rules.wrappers?.test(name)
        ? this.instanceOf(spot, args[0] ?? "")
        : /^[Tt]ype$/.test(name) && args.length > 0
          ? undefined
          : foreign();
    const type = value?.is === "declared" ? value.members.find(isType) : undefined;
    return type?.kind === "type" && type.type !== undefined
      ? this.instanceOf(spotOf(type), type.type)
      : type && { is: "instance", type };
  }

  basesOf(type: Member): Member[] {
    const outside = { source: type.source, offset: type.isAnonymous ? type.node.startIndex - 1 : type.node.endIndex };
    return (type.bases ?? []).flatMap((base) => this.typeNamed(outside, base) ?? []).filter((base) => base !== type);
  }

  derives(type: Member, base: Member): boolean {
    return (
      type === base ||
      !!this.guarded(`derives ${type.source.path} ${type.node.startIndex}`, () =>
        this.basesOf(type).some((one) => this.derives(one, base)),
      )
    );
  }

  /** The methods that stand outside their type, in any file. */
  private attached(type: Member, name: string): Member[] {
    if (!this.rules.implementsImplicitly && !this.rules.extendsAnyType) return [];
    const typeName = type.declaration.name;
    const isNear = (path: string): boolean =>
      this.rules.extendsAnyType === true || parentOf(path) === parentOf(type.source.path);
    const files = [...this.sources.index.files.values()].filter(
      (file) =>
        isNear(file.path) &&
        file.mentions(name) &&
        file.declarations.some((one) => one.name === name && one.container?.endsWith(typeName)),
    );
    return files.flatMap(({ path }) =>
      this.sources
        .open(path)
        .members.filter(
          (one) => one.declaration.name === name && one.owner !== undefined && this.ownerOf(one) === type,
        ),
    );
  }

  /** A type's own members of a name, and the inherited ones that they do not hide. */
  membersOf(type: Member, name: string): Member[] {
    const own = [...type.children.filter(({ declaration }) => declaration.name === name), ...this.attached(type, name)];
    if (own.length > 0 && !this.rules.seesMembers) return own;
    const inherited = this.guarded(`${type.source.path} ${type.node.startIndex} ${name}`, () =>
      this.basesOf(type).map((base) => this.membersOf(base, name)),
    );
    if (!this.rules.seesMembers) return inherited?.find((some) => some.length > 0) ?? [];
    const overrides = (one: Member, other: Member): boolean => runs(one) === runs(other) && sameParameters(one, other);
    return (inherited ?? [])
      .flat()
      .reduce(
        (kept, one) =>
          one.kind === "constructor" || kept.some((other) => overrides(other, one)) ? kept : [...kept, one],
        own,
      );
  }

  memberOf(value: Value | undefined, name: string): Value | undefined {
    if (value?.is === "module") return this.inModule(value, name);
    if (value?.is === "foreign" || !value) return value && FOREIGN;
    const holder =
      value.is === "instance" ? value.type : value.members.find((one) => isType(one) || one.kind === "namespace");
    if (!holder) return undefined;
    const aliased =
      holder.kind === "type" && holder.type !== undefined ? this.instanceOf(spotOf(holder), holder.type) : undefined;
    return aliased ? this.memberOf(aliased, name) : declared(this.membersOf(holder, name));
  }
}

/** A type variable, such as `T`, stands for whatever the other has there. */
export function sameParameters({ parameters: one = [] }: Member, { parameters: other = [] }: Member): boolean {
  const isVariable = (type = ""): boolean => /^[A-Z]\d?$/.test(type);
  return (
    one.length === other.length &&
    one.every((type, at) => type === other[at] || isVariable(type) || isVariable(other[at]))
  );
}
