// What one other memory adds to this one's model: named, labelled, and with its paths from this root.
import type { Context, Decision, Fact, Finding, ModuleDoc, Place, Section, VerifyCommand } from "../context/model.js";
import { codeSpan } from "../context/syntax/escape.js";
import { pathFrom } from "../platform/files.js";
import { lazily } from "../platform/memo.js";
import { unique } from "../platform/order.js";
import { leavesRoot } from "../platform/paths.js";
import { shellQuote } from "../platform/text.js";
import { findingThrough } from "./findings.js";
import type { Member } from "./members.js";
import { pathThrough, qualified } from "./names.js";
import { rebaser } from "./patterns.js";

type Scoped = Fact | Decision;

/** A link's literal paths name its own files. Brackets alone are a folder's name, as in `app/[id]`. */
const WILD = /[*?{]/;

/** Facts are decoded only when they are asked for, which a warm hook never does. */
export class Share {
  private readonly context: Context;
  private readonly rebase: (pattern: string) => string[];
  /** The part of this project that its general facts hold in; undefined for all of it. */
  private readonly within?: string;
  readonly modules: ModuleDoc[];

  /** `named` has the ids that relations name, and `resolve` gives the id here of one of this member's relations' targets. */
  constructor(
    root: string,
    private readonly member: Member,
    named: Set<string>,
    private readonly resolve: (target: string) => string,
  ) {
    const { kind, holdsAt, store } = member;
    const way = pathFrom(root, holdsAt);
    this.context = store.context;
    this.rebase = rebaser(root, holdsAt);
    this.within = way === "." || leavesRoot(way) ? undefined : way;

    this.modules = this.context.modules.flatMap((doc) => {
      const paths = this.pathsHere(doc.paths).filter((path) => path !== ".");
      if (kind === "nested" || paths.length > 0) return this.module(doc, paths);
      return named.has(this.id(doc.id)) ? this.module(doc) : [];
    });
  }

  private readonly id = (id: string): string => qualified(this.member.name, id);
  private readonly isAround = (id: string): boolean => !!this.member.owners?.includes(id);
  private readonly path = (path: string): string => pathThrough(this.member.folder, path);
  private readonly command = (command: string): string => `cd ${shellQuote(this.member.folder)} && ${command}`;

  private pathsHere(patterns: string[]): string[] {
    return ["nested", "outer"].includes(this.member.kind) ? unique(patterns.flatMap(this.rebase)) : [];
  }

  /** The part of a scope that holds in this project. */
  private scopeHere({ appliesTo }: Scoped): string[] {
    if (this.member.kind !== "link") return this.pathsHere(appliesTo);
    return unique(appliesTo.filter((pattern) => WILD.test(pattern)).flatMap(this.rebase));
  }

  private labelled<T extends Place>(one: T, within = this.within): T {
    return { ...one, path: this.path(one.path), origin: this.member.name, within };
  }

  /** With its scope from here, and none where that is the whole project. */
  private held<T extends Scoped>(one: T, scope = this.scopeHere(one)): T {
    return { ...this.labelled(one), appliesTo: scope.includes(".") ? [] : scope };
  }

  /** What speaks only of the other memory's own files. */
  private far<T extends Scoped>(one: T): T {
    return { ...this.labelled(one, this.member.folder), appliesTo: one.appliesTo.map(this.path) };
  }

  private holds(one: Scoped, isGeneral: boolean): boolean {
    if (one.appliesTo.length > 0) return this.scopeHere(one).length > 0;
    return isGeneral && (this.member.kind !== "link" || one.symbols.length === 0);
  }

  private commands(commands: VerifyCommand[]): VerifyCommand[] {
    return commands.map((one) => ({
      ...this.labelled(one),
      module: one.module && this.id(one.module),
      command: this.command(one.command),
    }));
  }

  /** With the commands that they list as they are run from here. */
  private sections({ sections, verifyCommands }: ModuleDoc): Section[] {
    return sections.map((section) => {
      const listed = verifyCommands.filter(({ line }) => section.line <= line && line <= section.endLine);
      const text = listed.reduce(
        (prose, { command }) => prose.replace(codeSpan(command), () => codeSpan(this.command(command))),
        section.text,
      );
      return { ...section, text };
    });
  }

  /** With no `paths`, it is only context for a relation. */
  private module(doc: ModuleDoc, paths?: string[]): ModuleDoc {
    const id = this.id(doc.id);
    const facts = (all: Fact[]): Fact[] =>
      all.map((fact) => ({ ...(paths && this.holds(fact, true) ? this.held(fact) : this.far(fact)), module: id }));
    const bulk = lazily({
      keywords: () => doc.keywords,
      constraints: () => facts(doc.constraints),
      traps: () => facts(doc.traps),
      verifyCommands: () => (paths ? this.commands(doc.verifyCommands) : []),
      // Prose may list the commands too.
      sections: () => (paths ? this.sections(doc) : []),
    });
    const { name, aliases, tags, activity, layer, risk, status, confidence, purpose } = doc;
    return Object.assign(bulk, {
      ...{ id, name, aliases, tags, activity, layer, risk, status, confidence, purpose },
      origin: this.member.name,
      within: paths ? this.within : this.member.folder,
      contextOnly: paths ? undefined : (true as const),
      docPath: this.path(doc.docPath),
      paths: paths ?? [],
      pathLines: paths?.map((_, at) => doc.pathLines[at] ?? 1) ?? [],
      exclude: this.pathsHere(doc.exclude),
      relations: paths ? doc.relations.map((relation) => ({ ...relation, target: this.resolve(relation.target) })) : [],
    });
  }

  private isRouted(id: string): boolean {
    return this.modules.some((module) => module.id === this.id(id) && !module.contextOnly);
  }

  /** Those that hold here with no module of theirs at hand. */
  projectFacts(kind: "constraints" | "traps"): Fact[] {
    if (this.member.kind === "sibling") return [];
    const unrouted = this.context.modules.filter(({ id }) => !this.isRouted(id));
    return [
      ...this.context[kind].filter((fact) => this.holds(fact, true)),
      ...unrouted.flatMap((doc) => doc[kind].filter((fact) => this.holds(fact, this.isAround(doc.id)))),
    ].map((fact) => ({ ...this.held(fact), module: undefined }));
  }

  decisions(): Decision[] {
    if (this.member.kind === "sibling") return [];
    return this.context.decisions.flatMap((decision) => {
      const { modules } = decision;
      const isAround = modules.some(this.isAround);
      const isGeneral = isAround || modules.length === 0 || modules.some((id) => this.isRouted(id));
      const named = { modules: isAround ? [] : modules.map(this.id), wholeProject: decision.wholeProject || isAround };
      if (this.holds(decision, isGeneral)) return { ...this.held(decision), ...named };
      // A task's words can still call for it.
      return this.member.kind === "link" ? { ...this.far(decision), ...named } : [];
    });
  }

  /** What only a nested memory adds: a link's commands are never run, and an outer map's words route nothing here. */
  rows(): Pick<Context, "mapRows" | "routeRows" | "requiredCommands"> {
    if (this.member.kind !== "nested") return { mapRows: [], routeRows: [], requiredCommands: [] };
    const { mapRows, routeRows, requiredCommands } = this.context;
    return {
      mapRows: mapRows.map((row) => ({ ...row, module: this.id(row.module) })),
      routeRows: routeRows.map((row) => ({
        ...row,
        modules: row.modules.map(this.id),
        readFirst: row.readFirst.map(this.path),
      })),
      requiredCommands: this.commands(requiredCommands),
    };
  }

  findings(kind: "problems" | "badEncodings"): Finding[] {
    return this.context[kind].map((finding) => findingThrough(this.member, finding));
  }
}
