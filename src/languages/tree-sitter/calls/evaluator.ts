// What an expression stands for, from scopes, imports, receivers, annotations, fields and constructors.
import type { Node } from "web-tree-sitter";
import { isType, runs } from "../entities.js";
import type { Binding, CallRules, Reference, Shape } from "../grammar.js";
import { FUNCTION, TUPLE } from "../written-type.js";
import { chooseOverloads } from "./overloads.js";
import type { Scopes } from "./scopes.js";
import type { Member, Source } from "./sources.js";
import { declared, elementOf, FOREIGN, spotOf, type Value } from "./value.js";

export type CallShape = Shape & { is: "call" };

const QUALIFIED = /^([a-z]\w*\.){2,}[A-Z]\w*$/;

function isAlike(one: Value, other: Value): boolean {
  if (one.is === "instance" && other.is === "instance") return one.type === other.type;
  return one.is === "declared" && other.is === "declared" ? one.members[0] === other.members[0] : one.is === other.is;
}

export class Evaluator {
  private readonly known = new Map<string, Value>();

  constructor(
    private readonly rules: CallRules,
    private readonly scopes: Scopes,
  ) {}

  shapeOf(node: Node): Shape | undefined {
    return this.rules.shapes[node.type]?.(node) || undefined;
  }

  /** The reference that a callee is, under any brackets and type arguments. */
  referenceIn(shape: Shape | undefined): Reference | undefined {
    return shape?.is === "same"
      ? this.referenceIn(this.shapeOf(shape.of))
      : shape?.is === "reference"
        ? shape
        : undefined;
  }

  private bindingValue(source: Source, { name, type, value, part, receiver }: Binding): Value | undefined {
    const spot = { source, offset: name.startIndex };
    const own = receiver && this.scopes.typeAround(spot);
    if (own) return receiver === "class" ? declared([own]) : { is: "instance", type: own };
    if (type !== undefined) return this.scopes.instanceOf(spot, type);
    const whole = value ? this.valueOf(source, value) : undefined;
    if (typeof part !== "number") return part ? elementOf(whole) : whole;
    if (whole?.is !== "foreign") return undefined;
    return /^(\(\)|[Tt]uple)$/.test(whole.name ?? "")
      ? whole.holds?.[part]
      : this.rules.isClosedToLibraries
        ? FOREIGN
        : undefined;
  }

  /** The locals that a name may be at its place, the likeliest first. */
  private bindingsOf(source: Source, name: Node): Binding[] {
    const at = name.startIndex;
    const seen = (source.bindings.get(name.text) ?? []).filter(({ scope, name: own, value }) => {
      const isInOwnValue = !!value && value.startIndex <= at && at < value.endIndex;
      return (
        scope.startIndex <= at &&
        at < scope.endIndex &&
        (this.rules.hoists ? !isInOwnValue || own.startIndex > at : own.startIndex <= at && !isInOwnValue)
      );
    });
    const innermost = Math.max(...seen.map(({ scope }) => scope.startIndex));
    const own = seen.filter(({ scope }) => scope.startIndex === innermost);
    const earlier = own.filter((one) => one.name.startIndex <= at);
    return !this.rules.hoists ? own.slice(-1) : (earlier.length > 0 ? earlier : own).reverse();
  }

  private localValue(source: Source, bindings: Binding[]): Value | undefined {
    const [latest, ...others] = bindings.map((binding) => this.bindingValue(source, binding));
    const stated = bindings.findIndex(({ type }) => type !== undefined);
    // An assignment in one branch does not say what the name is after it, unless the others agree.
    if (latest && others.every((other) => !other || isAlike(latest, other))) return latest;
    return stated > 0 ? others[stated - 1] : undefined;
  }

  /** What a reference names. A variable is its declaration here, and not yet its value. */
  meaningOf(source: Source, { of, name }: Reference, isCalled = false): Value | undefined {
    // In Java and Rust, a field and a method may share a name.
    const fits = (member: Member): boolean => (this.rules.seesMembers ? runs(member) === isCalled : true);
    if (!of) {
      const bindings = this.rules.seesMembers && isCalled ? [] : this.bindingsOf(source, name);
      return bindings.length > 0
        ? this.localValue(source, bindings)
        : this.scopes.named({ source, offset: name.startIndex }, name.text, fits);
    }
    const whole = this.rules.seesMembers ? `${of.text}.${name.text}` : "";
    const found = QUALIFIED.test(whole)
      ? this.scopes.located(source.path, whole)
      : this.scopes.memberOf(this.valueOf(source, of), name.text);
    if (found?.is !== "declared") return found;
    const alike = found.members.filter((member) => runs(member) === isCalled);
    return declared(alike.length > 0 ? alike : found.members.filter(fits));
  }

  /** A variable's or property's value; anything else stays itself. */
  private read(value: Value | undefined): Value | undefined {
    if (value?.is !== "declared" || !value.members.every(({ kind }) => kind === "variable" || kind === "property"))
      return value;
    const typed = value.members.find(({ type }) => type !== undefined);
    if (typed) return this.scopes.instanceOf(spotOf(typed), typed.type ?? "");
    const values = value.members.flatMap(({ source, value: node }) => (node && this.valueOf(source, node)) || []);
    return values.every((other) => isAlike(values[0] ?? other, other)) ? values[0] : undefined;
  }

  /** What a call runs: a type, or the overloads that it may mean. */
  calleeOf(source: Source, { callee, args, creates }: CallShape): Value | undefined {
    const reference = this.referenceIn(callee);
    const meaning = reference
      ? this.meaningOf(source, reference, !creates)
      : callee && this.valueOfShape(source, callee, 0);
    return meaning?.is === "declared" && meaning.members.every(runs)
      ? declared(this.among(source, meaning.members, args))
      : meaning;
  }

  among(source: Source, overloads: Member[], args: Node[]): Member[] {
    return chooseOverloads(this.scopes, overloads, args.length, (at) => args[at] && this.valueOf(source, args[at]));
  }

  private resultOf(source: Source, call: CallShape): Value | undefined {
    const reference = this.referenceIn(call.callee);
    const callee = this.read(this.calleeOf(source, call));
    if (callee?.is === "declared") {
      const type = callee.members.find(isType);
      if (type) return { is: "instance", type };
      const [first, ...others] = callee.members.map((one) =>
        one.type === undefined ? undefined : this.scopes.instanceOf(spotOf(one), one.type),
      );
      return first && others.every((other) => other && isAlike(first, other)) ? first : undefined;
    }
    if (callee?.is === "foreign" && callee.name === FUNCTION) return callee.holds?.[0];
    const name = reference?.name.text ?? "";
    const receiver = reference?.of ? this.valueOf(source, reference.of) : undefined;
    if (this.rules.keeps?.test(name) && receiver) return receiver;
    if (callee?.is !== "foreign") return undefined;
    if (this.rules.yields?.test(name)) return elementOf(receiver);
    if (call.creates && call.callee?.is === "same")
      return this.scopes.instanceOf({ source, offset: call.callee.of.startIndex }, call.callee.of.text);
    if (name === "new" && this.rules.wrappers?.test(reference?.of?.text ?? ""))
      return call.args[0] && this.valueOf(source, call.args[0]);
    const makesItsOwn =
      /^([A-Z]|(new|str|len|int|dict|set|open|join|format|toString|to_string)$)/.test(name) &&
      !/^(Some|Ok)$/.test(name);
    return this.rules.isClosedToLibraries || makesItsOwn
      ? { is: "foreign", name: name === "toString" ? "String" : undefined }
      : undefined;
  }

  private valueOfShape(source: Source, shape: Shape, offset: number): Value | undefined {
    if (shape.is === "reference") return this.read(this.meaningOf(source, shape));
    if (shape.is === "call") return this.resultOf(source, shape);
    if (shape.is === "typed") return this.scopes.instanceOf({ source, offset }, shape.type);
    if ("of" in shape) {
      const inner = this.valueOf(source, shape.of);
      // Go and Python write type arguments as an index.
      return shape.is === "same" || inner?.is === "declared"
        ? inner
        : inner?.is === "foreign" && inner.name === TUPLE
          ? undefined
          : elementOf(inner);
    }
    const own = this.scopes.typeAround({ source, offset });
    const type = own && (shape.is === "self" ? own : this.scopes.basesOf(own)[0]);
    return type ? { is: "instance", type } : own && FOREIGN;
  }

  valueOf(source: Source, node: Node): Value | undefined {
    const key = `${source.path} ${node.id}`;
    const shape = this.known.has(key) ? undefined : this.shapeOf(node);
    const value = shape && this.scopes.guarded(key, () => this.valueOfShape(source, shape, node.startIndex));
    if (value) this.known.set(key, value);
    return this.known.get(key);
  }
}
