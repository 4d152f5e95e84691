// Whether what stands in a secret's place is one. Masking a true fact ruins it, so the look of the value decides.

export const MASK = "[REDACTED]";

/** What a manual writes where the reader's own value goes. */
const PLACEHOLDER =
  /x{5}|\*{3}|\.{3}|…|(?<![a-z\d])example|placeholder|redacted|change[-_]?(?:me|this|it)|replace[-_]?(?:me|with)|dummy|(?<![a-z])(?:your|fake|mock)(?![a-z])/i;
/** A variable, a template, a pattern, a call, a member, a path, an address or one of cmap's fingerprints. */
const REFERENCE =
  /^(?:[<{[(]|\\[SWwd][+*]|\$[{(]|[$%](?:[A-Z_\d]+|[a-zA-Z_]+)%?$|[$#]\w*[{:]|\.{0,2}\/[\w.-]+(?:\/[\w.-]+)*\/?$(?<![A-Z].*\d.*[A-Z].*)|~\/|[\w-]+\.v\d+:|[a-z]+:\/\/|[\w.:?]+[([<]|[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$|[a-z_][a-z_]*(?:\??\.[a-z_][a-z_\d]{0,30})+!?$)/;
const MEMBER = /^[A-Za-z_]+(?:\??\.(?:[A-Za-z_]+|[A-Z_\d]+))+!?$/;
/** A standard, a version or an amount: `sha256`, `v2`, `15min`. */
const TERM =
  /^(?:(?:base|sha|utf|md|aes|[ehpr]s|rsa|ed|oauth|argon|pbkdf|pkcs|uuidv?|u?int|[ipuvx]|http|tls|bytes|rfc|iso|secp|prime|curve|x?chacha|poly|blake|min|max)\d{1,5}(?:id?|[bds]|url|[krv]1|check|chars|array|client)?|\d{1,5}(?:[a-z]{0,2}|(?:bit|byte|char|min|sec|hour|day)s?))$/i;
/** What people say of a password, as against what they choose for one. */
const SAID_OF_ONE = new RegExp(
  `^(?:${[
    "true|false|null|nil|none|undefined|yes|no|on|off|empty|blank|unset|same|any|never|always|todo|tbd|n/a",
    "string|str|text|bytes|number|int|bool|boolean|object|unknown|varchar|await|new|self|this|value|input|env|inherit",
    "optional|mandatory|hidden|plain|plaintext|random|default|[bs]crypt|hash|hex|jwt|vault|keychain|[a-z]{3,}ed",
    "(?:per|non|case|auto|single|one)-[a-z]+|[a-z]+-(?:only|side|specific|[a-z]{3,}ed)|header|cookie|session|query",
    "test|testing|demo|admin|root|guest|postgres|mysql|user|foo|bar|abc|x+",
  ].join("|")})$`,
  "i",
);
/** Names a secret, and is none: `hashedPassword`, `my-secret`. */
const NAMES_ONE =
  /(?<!(?:super|top)[ _-]?)(?:pass(?:word|wd|phrase)?|pwd|secret|token|key|credential)s?(?:[ _-]?(?:here|hash|name|id|str|string|auth|ref|field))?$/i;

export function standsInForOne(value: string): boolean {
  // `RSA-2048` and `PKCS#8` say what kind of key it is.
  const isStandard = /^[A-Z]+[#-]\d+$/.test(value) && TERM.test(value.replace(/[#-]/, ""));
  return isStandard || PLACEHOLDER.test(value) || REFERENCE.test(value) || MEMBER.test(value);
}

/** Case that changes more often than that of words run together. */
function isJumbled(run: string): boolean {
  return run.length >= 12 && (run.match(/[a-z][A-Z]|[A-Z]{2}[a-z]/g)?.length ?? 0) >= run.length / 5;
}

/** Whether some part of it is neither a word, a term nor a small number. */
export function looksMadeUp(value: string): boolean {
  return (value.match(/[A-Za-z\d]+/g) ?? []).some((run) =>
    /\d/.test(run) ? run.length >= 6 && !TERM.test(run) && (/\D/.test(run) || run.length >= 9) : isJumbled(run),
  );
}

/** Whether it is too long and too random for anything but a key or a hash. */
export function looksGenerated(value: string): boolean {
  return !standsInForOne(value) && (value.match(/[A-Za-z\d]{20,}/g) ?? []).some((run) => /\d\D+\d/.test(run));
}

/** Whether it would pass for a password that a person chose, even with nothing around it to say so. */
function looksChosen(value: string): boolean {
  const hasSign = /[A-Za-z\d][!@#$%^&*+]+[A-Za-z\d]|\d[!@#$%^&*]$/.test(value) && !/^\d+\+/.test(value);
  return looksMadeUp(value) || /^\d{6,}$/.test(value) || (value.length >= 6 && hasSign);
}

/** For a place where only a password can stand, as in a URL. There a plain word is one too. */
export function isPassword(value: string): boolean {
  if (standsInForOne(value) || !/[A-Za-z\d]/.test(value)) return false;
  if (looksChosen(value)) return true;
  const isTerm = value.split(/[\s_+-]/).some((word) => TERM.test(word)) && !/^[a-z]+[_-]\d+$|^\d{4,}$/i.test(value);
  return value.length >= 4 && !isTerm && !SAID_OF_ONE.test(value) && !NAMES_ONE.test(value);
}

/**
 * Whether `value` is the secret that `name` stands for. `isLiteral`: it is quoted or assigned, and is no word of a
 * sentence. "token" and "credentials" have everyday meanings too, so they count only with a value that looks the part.
 */
export function isValueOf(name: string, value: string, isLiteral: boolean): boolean {
  if (standsInForOne(value)) return false;
  if (!/(?:token|credentials?)$/i.test(name)) return isLiteral ? isPassword(value) : looksChosen(value);
  if (isLiteral && /^(?:[a-z]{16,}|[A-Z]{16,})$/.test(value)) return true;
  return !/\s/.test(value.replace(/^\w+ /, "")) && looksMadeUp(value);
}
