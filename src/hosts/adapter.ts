// All that differs by host. Every hook and command loads the adapters, so they import no installer and no parser.
import type { Draft } from "../context/writer/draft.js";
import type { Dialect, Events, Protocol } from "./hooks/protocol.js";

export interface Adapter {
  title: string;
  rules: Rules;
  /** The folder in which it finds cmap's skill. */
  skill: string;
  /** Several, where its command line and its editor read different files. */
  mcp?: McpFile | McpFile[];
  scopedRules?: ScopedRules;
  extension?: Extension;
  hooks?: Protocol;
  dialect?: Dialect;
  /** The environment variable in which it names the folder that it started in. */
  rootVariable?: string;
  /** For `doctor`: a string of its settings as the host uses it, if that is not as written. */
  expand?: (text: string, env: NodeJS.ProcessEnv) => string;
}

export type HookAdapter = Adapter & { hooks: Protocol; loading: Loading };
export type ExtensionAdapter = Adapter & { extension: Extension; loading: Loading };

/** A file of cmap's that the host loads as code. It loads `dist/HOST.js`, which relays the host's events. */
interface Extension extends Events, Pick<Protocol, "approval"> {
  path: string;
  /** It also brings tools, so it is written even without hooks. */
  hasTools?: true;
}

/** One folder of the project. Names are relative to it. */
export interface RuleFolder {
  read(name: string): string | undefined;
  /** The files below a subfolder. */
  list(name: string): string[];
  /** Whether the agent works in it, or below it. */
  holdsAgent: boolean;
}

/** Which rule files a host shows the agent by itself, at the latest when it opens a file that they cover. */
export interface Loading {
  files: (folder: RuleFolder) => string[];
  /** How far it follows `@path`. */
  importHops?: number;
  /** How much of a file it reads. */
  bytes?: number;
}

/** The file that holds the rules block. */
interface Rules {
  path: string;
  /** Read only where there is no file at `path`, so making one would hide it. It then takes the block. */
  fallback?: string;
  /** Another host's rules file, which this host stops reading once its own exists, unless its own imports it. */
  hides?: { path: string; importLine: string; isImportedBy: (text: string) => boolean };
  /** Hosts are installed in this order (default 0), since one's rules file can depend on another's. */
  order?: number;
  /** What a new file needs above the block. A symlink may have led to another `path`. */
  header?: (path: string) => string;
  /** For `doctor`: why the host would miss the block, given the file's text up to the block's end. */
  whyUnread?: (draft: Draft, text: string) => { path?: string; message: string; fix: string } | undefined;
}

/** Rule files that a host loads by itself for the files that their globs match. */
export interface ScopedRules {
  folder: string;
  extension: string;
  /** With no globs, the rules always hold. A glob has no comma, quotation mark or backslash. */
  frontMatter(globs: string[]): string[];
}

/** Where a host lists its MCP servers, and in what shape. */
export interface McpFile {
  path: string;
  /** Used in place of `path` where it exists. */
  preferredPath?: string;
  key: string;
  entry(command: readonly string[]): object;
}

export const SHARED_SKILL = ".agents/skills/cmap";

export function stdioEntry([command, ...args]: readonly string[]): object {
  return { command, args };
}
