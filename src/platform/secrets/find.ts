// Where a text holds a secret. Every pattern is bounded, so that the time stays linear in the text's length.
import { oneWordCells } from "./tables.js";
import { isPassword, isValueOf, looksGenerated, looksMadeUp, standsInForOne } from "./values.js";

export interface Secret {
  /** What it is, in words that give nothing of it away: "a private key". */
  kind: string;
  start: number;
  end: number;
}

/** Credentials that their issuers mark with a prefix or a shape. */
const TOKEN = new RegExp(
  [
    /\b(?:gh[pousr]_|github_pat_|gl(?:pat|dt|rt|ptt)-|npm_|pypi-|hf_|shp(?:at|ca|pa|ss)_|do[opr]_v1_|whsec_)[\w-]{20,}/,
    /\b(?:gsk_|xai-|pplx-|r8_|lin_api_|ntn_|figd_|dckr_pat_|glsa_|vc[aikpr]_|sbp_|sb_secret_|GOCSPX-|PMAK-)[\w-]{20,}/,
    /\b(?:glc_|ops_ey|sntry[su]_|ATATT3|AGE-SECRET-KEY-1|hv[bsr]\.|dp\.[ps]t\.|pscale_(?:tkn|pw)_)[\w+/=-]{24,}/,
    /\b(?:[sr]k_(?:live|test)_|xox[abeoprs]-|xapp-)[\w-]{10,}/,
    /\bsk-[\w-]{16,}/,
    /\b(?:(?:AKIA|ASIA)[A-Z\d]{16}|dapi[a-f\d]{32})\b/,
    /\b(?:AIza[\w-]{30,}|ya29\.[\w-]{20,}|SG\.[\w-]{16,64}\.[\w-]{16,})/,
    /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
    /(?<=hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)[\w/-]{20,}/,
  ]
    // Unlike a word boundary, this lets a token follow `_`, as in Markdown's emphasis.
    .map(({ source }) => source.replace(/^\\b/, "(?<![A-Za-z\\d])"))
    .join("|"),
  "g",
);

const KEY_HEADER = /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
/** Full lines of base64, or the few letters that every DER or OpenSSH key starts with. */
const KEY_LINES = /^(?:(?:\s|\\n){0,20}(?:M[CHI][A-Za-z\d]|b3Bl)[A-Za-z\d+/=]+|[^`]{0,120}?[A-Za-z\d+/=]{48,})+/;
const URL_PASSWORD = /:\/\/([^\s:/@]{0,200}):([^\s/]{1,200})(?=@)/g;
/** What follows a host's colon where the `@` belongs to a query or to the next word. */
const PORT = /^\d{2,5}(?:\?\w+=|,)/;
const HEADER = /\b(?:Bearer|Basic) {1,9}([\w.~+/=-]{11,}[\w=])/gi;

export const SECRET_NAME =
  "(?:pass(?:word|wd|phrase)|(?<![a-z$])pwd|[_.]pass|secret|(?<!badge\\.svg\\?)token|credentials?|(?:api|access|private|secret|auth|signing|encryption|account|master)[ _.-]?key)";
const BARE = String.raw`[^\s"'\x60,;&)，。；（]+`;
/** `&` and `;` end a bare value only before the next setting, as in a query or a connection string. */
const VALUE = String.raw`\\"(?:[^"\\\n])*\\"|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\x60[^\x60\n]*\x60|${BARE}(?:[&;](?=\w)(?![\w. -]{1,40}=)${BARE}){0,5}`;
const ASSIGNMENT = new RegExp(
  String.raw`(?:(${SECRET_NAME})(\\?["']\]?|\x60|\*\*|: &?(?:str|string)(?= =))?[ \t]{0,9}(:=|=>|=(?!=)|:(?!:)|：)(?:\*\*(?= ))?[ \t]{0,9}|--(${SECRET_NAME}) )(${VALUE})`,
  "gi",
);
/** As a person types one: "the password for staging is hunter2", "log in with password hunter2". */
const TOLD = new RegExp(
  String.raw`(?:(${SECRET_NAME})(?: (?:for|of|on|to)(?: [\w.\x60-]{1,40}){1,3})? (?:is|was) |with (?:the )?password |密[码钥](?:是|为|：|:) ?)["'\x60]?([^\s"'\x60,;\u3000-\uffff]{5,}[^\s"'\x60,;.)\u3000-\uffff])`,
  "gi",
);
/** Programs that take a password with no name before it, and XML's element. */
const ARGUMENT =
  /(?:\b(?:mysql|mysqldump|mariadb)\b[^\n|;&,]{0,200}? -p|\b(?:sshpass|docker login\b[^\n|;&,]{0,200}?) -p ?|\bredis-cli\b[^\n|;&,]{0,200}? -a |\bcurl\b[^\n|;&]{0,200}? (?:-u|--user) ["']?[^\s:]{1,100}:|<password>(?=[^\s<]{1,200}<\/))([^\s$"'\x60](?:(?!<\/)[^\s"'\x60]){0,999})/g;
/** Places that also hold what is no secret, so that only a generated value counts there. */
const KEY_PLACE = new RegExp(
  `(?:${[
    /(?<!(?:PUBLIC|PUBLISHABLE|CACHE|GPG|SITE)_)(?:KEY|TOKEN|SECRET|PASSWORD)(?:_(?!ID|HASH|SHA)[A-Z\d]{1,20}){0,2}["']? ?[=:] ?["']?(?:base64:)?/,
    /Authorization: [Tt]oken |Cookie: [\w.-]{1,40}=|[?&](?:key|sig|[\w-]{0,9}[Ss]ignature)=/,
    /(?:API|[Aa]pi|[Aa]ccess|[Ss]ecret) (?:key|token) ["'`]?/,
    // Sentry's addresses have this form, and are public.
    /https:\/\/(?=[\w-]{20,200}@(?![\w.-]{0,99}sentry))/,
  ]
    .map(({ source }) => source)
    .join("|")})([\\w+/%-]{20,}={0,2})`,
  "g",
);

/** A table's label or heading, such as "DB_PASSWORD" or "Admin password". */
const SECRET_LABEL = new RegExp(`(?:${SECRET_NAME}|密[码钥])[:：]?$`, "i");

/** In Kubernetes and Compose, these keys give the name of the object that holds a secret. */
const NAMES_AN_OBJECT = /(?:^|[^\w.-]|existing|tls|pull)$/i;
const OBJECT_NAME = /^[a-z]+(?:-[a-z]+\d{0,2}|-\d{1,4})+$/;

/** Most texts hold none of these, and are spared compiling and running the patterns that need one. */
const INTRODUCER =
  /pass|pwd|secret|token|credential|key|bearer|basic|:\/\/|mysql|mariadb|curl|login|redis-cli|cookie|sig|密[码钥]/i;

/** How much of a value is judged. */
const LONGEST_JUDGED = 300;
const LONGEST_LABEL = 60;

/** The secrets that end each match of `pattern`. `secretIn` gives the text of one, and how much of the match follows it. */
function ending(
  text: string,
  kind: string,
  pattern: RegExp,
  secretIn: (match: RegExpExecArray) => [value: string, after?: number] | false,
): Secret[] {
  return [...text.matchAll(pattern)].flatMap((match) => {
    const [value, after = 0] = secretIn(match) || [];
    const end = match.index + match[0].length - after;
    return value ? { kind, start: end - value.length, end } : [];
  });
}

const judged = (value: string): string => value.slice(0, LONGEST_JUDGED);

/** A prefix also starts ordinary names, such as `npm_config_user_agent`, and the examples of a manual. */
function isToken(token: string): boolean {
  const isExample = /x{8}|(?<![a-z\d])your[-_]/i.test(token);
  return !isExample && (/[A-Za-z\d]{20}/.test(token) || looksMadeUp(judged(token)));
}

/** A header with no key after it is only named. A key that was cut short has no footer. */
function privateKeys(text: string): Secret[] {
  return [...text.matchAll(KEY_HEADER)].flatMap(({ 0: header, index: start }) => {
    const from = start + header.length;
    const next = text.indexOf("-----", from);
    const body = text.slice(from, next < 0 ? undefined : next);
    const footer = next < 0 ? undefined : /^-----END [A-Z\d ]{0,40}-----/.exec(text.slice(next, next + 60))?.[0];
    const lines = KEY_LINES.exec(body)?.[0];
    const isWhole = footer && (lines ?? /^(?:(?:\r?\n|\\n)[ \t]*[A-Za-z\d+/=]+)+(?:\s|\\n)*$/.test(body));
    const length = isWhole ? body.length + footer.length : lines?.length;
    return length ? { kind: "a private key", start, end: from + length } : [];
  });
}

function assignedValue(text: string, match: RegExpExecArray): [string, number] | false {
  const [all, named, closer = "", sign = "", flag, written = ""] = match;
  const quote = /^\\?["'`]/.exec(written)?.[0] ?? "";
  const value = quote ? written.slice(quote.length, -quote.length) : written.replace(/[.:}\]|]{1,2}$(?<!\.\.)/, "");
  const end = match.index + all.length;
  const rest = text.slice(end, end + 2);
  // In "`--password=` or `-p`", the backtick ends a span and opens no value.
  if (quote && /^\s|\s$/.test(value)) return false;
  const isObjectKey =
    /^secret$/i.test(named ?? "") && NAMES_AN_OBJECT.test(text.slice(Math.max(0, match.index - 8), match.index));
  if (isObjectKey && sign === ":" && OBJECT_NAME.test(value) && !looksMadeUp(value)) return false;
  // After a colon, a plain word may open or be a sentence, as in "Reset password: the link expires".
  const standsAlone = sign !== "" && value === written && !/^(?: [^\s|]|[,;)，。；（])/.test(rest);
  const isAssigned = sign.includes("=") && !/^[,;)]/.test(rest);
  const isLiteral = /["']/.test(quote) || (!quote && closer !== "**" && (isAssigned || standsAlone));
  return (
    isValueOf(named ?? flag ?? "", judged(value), isLiteral) && [value, written.length - quote.length - value.length]
  );
}

/** A table of settings describes them too, so a plain word counts only in a column of passwords. */
function inTables(text: string): Secret[] {
  const holdsOne = (name: string, value: string, isLiteral: boolean): boolean =>
    name.length <= LONGEST_LABEL && SECRET_LABEL.test(name) && isValueOf(name.replace(/[:：]$/, ""), value, isLiteral);
  return oneWordCells(text).flatMap(({ value, start, label, heading }) =>
    holdsOne(label, value, false) || holdsOne(heading, value, /^(password|密码)$/i.test(heading))
      ? { kind: "a password or key", start, end: start + value.length }
      : [],
  );
}

/** Secrets that are known by what stands before them. */
function introduced(text: string): Secret[] {
  const inHeader = (value: string): boolean => !standsInForOne(value) && (looksMadeUp(value) || value.endsWith("="));
  return [
    ...privateKeys(text),
    ...ending(
      text,
      "a password in a URL",
      URL_PASSWORD,
      ([, user, value = ""]) => value !== user && !PORT.test(value) && isPassword(value) && [value],
    ),
    ...ending(text, "an access token", HEADER, ([, value = ""]) => inHeader(judged(value)) && [value]),
    ...ending(text, "a password", ARGUMENT, ([, value = ""]) => isPassword(judged(value)) && [value]),
    ...ending(
      text,
      "a password or key",
      TOLD,
      ([, name = "", value = ""]) => isValueOf(name, judged(value), false) && [value],
    ),
    ...ending(text, "a password or key", KEY_PLACE, ([, value = ""]) => looksGenerated(judged(value)) && [value]),
    ...ending(text, "a password or key", ASSIGNMENT, (match) => assignedValue(text, match)),
    ...(text.includes("|") ? inTables(text) : []),
  ];
}

/** In order, with no two that overlap. */
export function findSecrets(text: string): Secret[] {
  const found = [
    ...(text.search(TOKEN) < 0 ? [] : ending(text, "an access token", TOKEN, ([token]) => isToken(token) && [token])),
    ...(INTRODUCER.test(text) ? introduced(text) : []),
  ];
  const merged: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else merged.push(secret);
  }
  return merged;
}
