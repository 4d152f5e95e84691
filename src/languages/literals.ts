// A plain value, read alike in every language, in settings files and in a doc.

const NUMBER = /^(-?(?:0x[\da-f_]+|\d[\d_]*(?:\.\d+)?(?:e[+-]?\d+)?))(?:[nlfd]|[iuf](?:8|16|32|64|size))?$/i;
/** Without escapes, interpolation or a placeholder. */
const STRING = /^(["'])([^"'\\${<…]{0,80})\1$/;

/** The number, truth value or short string that a text is, spelled one way: `1_000`, `1e3` and `"1000"` are the same. */
export function literalOf(text: string): string | undefined {
  const written = text.trim().replace(/\s*[,;]$/, "");
  const quoted = STRING.exec(written)?.[2];
  const plain = quoted ?? written;
  const digits = NUMBER.exec(plain)?.[1]?.replaceAll("_", "");
  // `0644` is octal in some languages.
  if (digits && !/^-?0\d|^-0x/i.test(digits)) return String(Number(digits));
  if (/^(true|false)$/i.test(plain)) return plain.toLowerCase();
  return quoted === undefined || quoted.includes("...") ? undefined : `"${quoted}"`;
}
