// A handler's input is worked out from its spec, so reading a flag that the spec lacks does not compile.
import type { Project } from "../platform/project.js";
import type { Outcome } from "./command.js";
import type { KnownSpec } from "./index.js";

/** What stands before the first `<value>` or `[value]`. */
type Bare<Text> = Text extends `${infer Name} <${string}` | `${infer Name} [${string}` ? Name : Text;
type Camel<Name> = Name extends `${infer Head}-${infer Tail}` ? `${Head}${Capitalize<Camel<Tail>>}` : Name & string;

type Key<Option> = Option extends { flags: `--${infer Flag}` }
  ? Camel<Flag extends `no-${infer Name}` ? Name : Bare<Flag>>
  : never;
type Word<Option> = Option extends { choices: readonly (infer Choice)[] } ? Choice : string;
type Value<Option> = Option extends { integer: unknown }
  ? number
  : Option extends { flags: `${string}>`; list: unknown }
    ? Word<Option>[]
    : Option extends { flags: `${string}>` }
      ? Word<Option>
      : Option extends { flags: `${string}]` }
        ? Word<Option> | true
        : boolean;
type Flags<Option> = { [O in Option as Key<O>]?: Value<O> } & {
  [O in Extract<Option, { required: true } | { default: unknown }> as Key<O>]: Value<O>;
};

type Arguments<Usage> = Usage extends `${string} <${infer Name}...>` | `${string} [${infer Name}...]`
  ? Record<Name, string[]>
  : Usage extends `${string} <${infer Name}>${infer Rest}`
    ? Record<Name, string> & Arguments<Rest>
    : Usage extends `${string} [${infer Name}]`
      ? Partial<Record<Name, string>>
      : unknown;

/** Each command's arguments and flags by their camel-cased names, with the chosen format. */
export type Inputs = {
  [S in KnownSpec as Bare<S["usage"]>]: { format: string } & Arguments<S["usage"]> &
    Flags<S extends { options: readonly (infer Option)[] } ? Option : never>;
};

export type Handler<Name extends keyof Inputs> = (project: Project, input: Inputs[Name]) => Outcome | Promise<Outcome>;
