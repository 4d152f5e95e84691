// Picks among overloads by the number of arguments, and then by the types that are evident.
import { sumOf } from "../../../platform/order.js";
import { LIST } from "../written-type.js";
import type { Scopes } from "./scopes.js";
import type { Member } from "./sources.js";
import { spotOf, type Value } from "./value.js";

const NUMBERS = ["byte", "short", "char", "int", "long", "float", "double"];
/** No other type converts to these. */
const FINAL =
  /^(String|Class|Boolean|Character|Integer|Long|Double|Float|boolean|byte|short|char|int|long|float|double)$/;
const SUPERTYPES: Record<string, RegExp> = {
  String: /^(CharSequence|Comparable|Serializable)$/,
  Class: /^(Type|AnnotatedElement)$/,
  boolean: /^Boolean$/,
  char: /^Character$/,
  ...Object.fromEntries(
    ["int", "long", "float", "double", "Integer", "Long", "Float", "Double", "Boolean"].map((name) => [
      name,
      new RegExp(`^(Number|${name.slice(0, 3)}\\w*)$`, "i"),
    ]),
  ),
};

/** How far an argument is from a parameter: 0 for the same type, Infinity if it cannot be passed, undefined if unknown. */
function distance(scopes: Scopes, overload: Member, written: string, value: Value | undefined): number | undefined {
  const wanted = scopes.instanceOf(spotOf(overload), written);
  if (written === "Object" || /^[A-Z]\d?$/.test(written))
    return value && (value.is === "foreign" && value.name === "Object" ? 0 : 10);
  if (value?.is === "instance") {
    if (wanted?.is === "instance")
      return wanted.type === value.type ? 0 : scopes.derives(value.type, wanted.type) ? 1 : Infinity;
    return FINAL.test(written) || written.endsWith("]") || !value.type.bases?.length ? Infinity : undefined;
  }
  if (value?.is !== "foreign" || !value.name) return undefined;
  const { name } = value;
  if (name === written || (name === LIST && written.endsWith("]"))) return 0;
  const [from, to] = [NUMBERS.indexOf(name), NUMBERS.indexOf(written)];
  if (from >= 0 && to >= 0) return to > from && written !== "char" ? (to - from) / 10 : Infinity;
  if (SUPERTYPES[name]?.test(written) || name.endsWith(written)) return 2;
  return wanted?.is === "instance" || FINAL.test(written) || FINAL.test(name) || name === "Object"
    ? Infinity
    : undefined;
}

/** The overloads that a call may mean. One is left wherever the text settles it. */
export function chooseOverloads(
  scopes: Scopes,
  overloads: Member[],
  count: number,
  valueAt: (at: number) => Value | undefined,
): Member[] {
  const isOpen = ({ parameters }: Member): boolean => !!parameters?.at(-1)?.endsWith("...");
  const fitting = overloads.filter(
    (one) => !one.parameters || (isOpen(one) ? count >= one.parameters.length - 1 : count === one.parameters.length),
  );
  if (fitting.length <= 1 || !fitting[0]?.parameters) return fitting;
  const values = Array.from({ length: count }, (_, at) => valueAt(at));
  const rated = fitting
    .map((overload) => {
      const { parameters = [] } = overload;
      const steps = values.map((value, at) =>
        distance(scopes, overload, (parameters[at] ?? parameters.at(-1) ?? "").replace("...", ""), value),
      );
      return { overload, steps, total: sumOf(steps, (step) => step ?? 0.5) + 20 * Number(isOpen(overload)) };
    })
    .filter(({ total }) => total < Infinity)
    .sort((a, b) => a.total - b.total);
  const [best] = rated;
  // An argument of unknown type matters only where the overloads differ.
  const isSettled = rated.every(({ overload, steps }) =>
    steps.every(
      (step, at) =>
        overload.parameters?.[at] === best?.overload.parameters?.[at] ||
        (best?.steps[at] !== undefined && (step !== undefined || best.steps[at] === 0)),
    ),
  );
  return !best ? fitting : isSettled ? [best.overload] : rated.map(({ overload }) => overload);
}
