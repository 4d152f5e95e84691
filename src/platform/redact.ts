import { clip } from "./text.js";

const MASK = "[REDACTED]";

/** Credentials that their issuers mark with a prefix or a shape. */
const TOKENS = [
  /-----BEGIN [A-Z ]{0,40}-----[^]*?(?:-----END [A-Z ]{0,40}-----|$)/,
  /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|pypi-|hf_|shpat_|dop_v1_|whsec_)[\w-]{20,}/,
  /\b(?:[sr]k_(?:live|test)_|xox[abeoprs]-|xapp-)[\w-]{10,}/,
  /\bsk-(?=[\w-]{0,200}[\dA-Z])[\w-]{16,}/,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /\b(?:AIza[\w-]{30,}|ya29\.[\w-]{20,}|SG\.[\w-]{16,64}\.[\w-]{16,})/,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
  /(?<=hooks\.slack\.com\/services\/)[\w/]{20,}/,
];
const TOKEN = new RegExp(TOKENS.map(({ source }) => source).join("|"), "g");

const URL_PASSWORD = /(:\/\/[^\s:/@]{0,200}:)[^\s/]{1,200}(?=@)/g;
const HEADER = /\b((?:Bearer|Basic) +)(?=[\w.~+/=-]{0,200}[\d=])[\w.~+/=-]{12,}/gi;

const NAME =
  "(?:pass(?:word|wd|phrase)|(?<![a-z])pwd|[_.]pass|secret|token|credentials?|(?:api|access|private|secret|auth|signing|encryption)[ _.-]?key)";
const VALUE = String.raw`\\"(?:[^"\\\n])*\\"|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\x60[^\x60\n]*\x60|[^\s"'\x60,;&)]+`;
const ASSIGNMENT = new RegExp(
  String.raw`(${NAME}(\\?["']|\x60|\*\*)?[ \t]{0,9}(:=|=(?![=>])|[:：])[ \t]{0,9}|--${NAME} )(${VALUE})`,
  "gi",
);

/** As a person types one: "the password is hunter2". The digit or sign tells it from "the token is expired". */
const TOLD = new RegExp(
  String.raw`(${NAME} (?:is|was) ["'\x60]?)(?!(?:base|sha|utf|md|[hre]s)-?\d)(?=[^\s"'\x60]{0,200}(?:[a-z]\d|\d[a-z]|[!@#$%^*+]\w))[^\s"'\x60,;]{6,}`,
  "gi",
);
/** Programs that take a password with no name before it. */
const ARGUMENT =
  /(\b(?:mysql|mysqldump|mariadb)\b[^\n|;&,]{0,200}? -p|\bsshpass -p ?|\bcurl\b[^\n|;&]{0,200}? (?:-u|--user) ["']?[^\s:]{1,100}:)[^\s$"'\x60][^\s"'\x60]*/g;

const NOT_A_VALUE =
  /^(|\[REDACTED\].*|\*+|\.\.\.|…|true|false|null|undefined|string|await|new|<.*>|\$\{.*|\$[A-Z_]+|process\.env\b.*|[\w.]+\(.*)$/;

/** Whether what follows a secret's name is a value, and not prose, a type or a reference to one. */
function isSecret(name: string, sign: string | undefined, value: string, after: string): boolean {
  const bare = value.replace(/^\\?["'`]|\\?["'`]$/g, "");
  if (NOT_A_VALUE.test(bare)) return false;
  if (/^\\?["']/.test(value) || sign?.includes("=")) return true;
  // After a colon, a plain word may open a sentence, as in "Reset password: the link expires".
  if (/\d|[a-z][A-Z].{0,200}[a-z][A-Z]|[!@#$%^*+=]./.test(bare)) return true;
  return sign !== undefined && /pass|pwd|key|secret/i.test(name) && value === bare && !/^ [a-z]/.test(after);
}

function maskAssignments(text: string): string {
  return text.replace(
    ASSIGNMENT,
    (match, name: string, _: string, sign: string | undefined, value: string, at: number) => {
      const quote = /^\\?["'`]/.exec(value)?.[0] ?? "";
      const end = at + match.length;
      return isSecret(name, sign, value, text.slice(end, end + 2)) ? `${name}${quote}${MASK}${quote}` : match;
    },
  );
}

/** Masks credentials: known tokens, PEM blocks, URL passwords, and values given to names such as `password`. */
export function redact(text: string): string {
  const afterLeadIn = (masked: string, form: RegExp): string => masked.replace(form, `$1${MASK}`);
  return maskAssignments([URL_PASSWORD, HEADER, TOLD, ARGUMENT].reduce(afterLeadIn, text.replace(TOKEN, MASK)));
}

/** {@link redact} for every string inside plain data, and for values under a secret's name. */
export function redactData<T>(data: T): T {
  const secretKey = new RegExp(`${NAME}$`, "i");
  const mask = (key: string, value: unknown): unknown =>
    typeof value !== "string" ? value : secretKey.test(key) ? MASK : redact(value);
  return JSON.parse(JSON.stringify(data, mask)) as T;
}

/** Text cut to one line. Redacted first, since half a secret no longer looks like one. */
export function excerpt(text: string, max: number): string {
  return clip(redact(text), max);
}
