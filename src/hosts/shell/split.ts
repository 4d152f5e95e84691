// Splits a shell script into simple commands. Nothing is run or expanded, and no input is an error.
// shell-quote knows neither line ends nor here-documents, and agents use both in most commands.

export interface SimpleCommand {
  /** Without their quotes. `$NAME` and `$(…)` stay as typed. */
  words: string[];
  /** The targets of `>` and its kin. */
  outputs: string[];
  /** The sources of `<`. */
  inputs: string[];
  /** Its here-documents and here-strings. */
  text: string;
  /** It reads what the command before it printed. */
  piped: boolean;
  /** How many subshells it stands in. */
  depth: number;
}

const DEEPEST = 20;
const OPERATOR = /\d*(?:<<<|<<-?|&>>?|>>|>\||>&|<&|<>|[<>](?!\())|&&|\|\||\|&?|[;&()\n]/y;
const PLAIN = /[^\s'"`\\$;&|<>()]+/y;
const QUOTED_PLAIN = /[^"`\\$]+/y;

class Reader {
  readonly commands: SimpleCommand[] = [];
  private at = 0;

  constructor(
    private readonly source: string,
    /** PowerShell has backslashes in its paths. */
    private readonly escapes: boolean,
  ) {}

  private match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.source)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  private upTo(end: string): string {
    const found = this.source.indexOf(end, this.at);
    const text = this.source.slice(this.at, found < 0 ? undefined : found);
    this.at += text.length + end.length;
    return text;
  }

  /** `$(…)`, `<(…)` or backticks: their commands run too. */
  private substitution(depth: number): string | undefined {
    const start = this.at;
    const opening = depth < DEEPEST ? this.match(/[$<>]\(|`/y) : undefined;
    if (opening === "`") new Reader(this.upTo("`"), this.escapes).script(depth + 1, this.commands);
    else if (opening) this.script(depth + 1, this.commands);
    return opening && this.source.slice(start, this.at);
  }

  private escaped(special: RegExp): string {
    const next = this.source.charAt(++this.at);
    if (!this.escapes || !special.test(next)) return "\\";
    this.at++;
    return next === "\n" ? "" : next;
  }

  private doubleQuoted(depth: number): string {
    let text = "";
    while (this.at < this.source.length && !this.match(/"/y)) {
      if (this.source[this.at] === "\\") text += this.escaped(/["`\\$\n]/);
      else text += this.match(QUOTED_PLAIN) ?? this.substitution(depth) ?? this.source.charAt(this.at++);
    }
    return text;
  }

  private piece(depth: number): string | undefined {
    if (this.match(/\$?'/y)) return this.upTo("'");
    if (this.match(/"/y)) return this.doubleQuoted(depth);
    if (this.source[this.at] === "\\") return this.escaped(/[^]/);
    return this.match(PLAIN) ?? this.substitution(depth) ?? this.match(/\$/y);
  }

  private word(depth: number): string | undefined {
    let word: string | undefined;
    for (let piece = this.piece(depth); piece !== undefined; piece = this.piece(depth)) word = (word ?? "") + piece;
    return word;
  }

  private hereDocument(end: string): string {
    const lines: string[] = [];
    while (this.at < this.source.length) {
      const line = this.upTo("\n");
      if (line.trim() === end) break;
      lines.push(line);
    }
    return lines.join("\n");
  }

  /** Reads to the end, or to the `)` that closes this level. */
  script(base: number, into: SimpleCommand[]): void {
    let depth = base;
    const fresh = (piped = false): SimpleCommand => ({ words: [], outputs: [], inputs: [], text: "", piped, depth });
    const documents: [SimpleCommand, string][] = [];
    let command = fresh();
    const close = (piped?: boolean): void => {
      if (command.words.length + command.outputs.length + command.inputs.length > 0) into.push(command);
      command = fresh(piped);
    };
    while (this.at < this.source.length && depth >= base) {
      if (this.match(/[^\S\n]+|\\\n|#.*/y)) continue;
      const operator = this.match(OPERATOR)?.replace(/^\d+/, "");
      if (operator === undefined) {
        const word = this.word(depth);
        if (word === undefined) this.at++;
        else command.words.push(word);
      } else if (/[<>]/.test(operator)) {
        this.match(/[ \t]*/y);
        const target = this.word(depth) ?? "";
        if (operator === "<<<") command.text += target;
        else if (operator.startsWith("<<")) documents.push([command, target]);
        else if (operator.endsWith("&") && /^[\d-]*$/.test(target)) continue;
        else command[operator === "<" ? "inputs" : "outputs"].push(target);
      } else {
        if (operator === "(") depth++;
        // A script's own stray `)`, as in a `case`, closes nothing.
        if (operator === ")" && depth > 0) depth--;
        close(operator === "|" || operator === "|&");
        if (operator === "\n") for (const [owner, end] of documents.splice(0)) owner.text += this.hereDocument(end);
      }
    }
    close();
  }
}

/** The simple commands of a script, in the order that they would start. */
export function splitCommands(script: string, escapes = true): SimpleCommand[] {
  const reader = new Reader(script, escapes);
  reader.script(0, reader.commands);
  return reader.commands;
}
