// Types as people write them differ little between these languages, so one reader serves them all.

export interface WrittenType {
  /** `["io", "Reader"]`. A list, map, tuple or function that has no name gets one of the four below. */
  path: string[];
  /** What it holds; for a function, what it returns. */
  args: string[];
}

export const [LIST, TUPLE, FUNCTION, UNION] = ["[]", "()", "func", "|"];

const DECORATION =
  /^(?:[*&"'\s](?!\w+\s)|[*&]|'\w+\s+|(?:mut|dyn|impl|const|final)\s+|\? extends\s+|@\w+\s+)+|["'\s]+$/g;

/** Splits at a sign that stands outside all brackets. */
function splitOutside(text: string, sign: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const letter of text.replaceAll("->", "→")) {
    depth += "<[({".includes(letter) ? 1 : ">])}".includes(letter) ? -1 : 0;
    if (depth === 0 && letter === sign) parts.push("");
    else parts[parts.length - 1] += letter;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

function afterParameters(text: string): string {
  let depth = 0;
  const end = [...text].findIndex((letter) => (letter === "(" ? void depth++ : letter === ")" && --depth === 0));
  return [...text].slice(end + 1).join("");
}

export function parseType(written: string): WrittenType {
  const text = written.replace(DECORATION, "");
  const choices = splitOutside(text, "|");
  if (choices.length > 1) return { path: [UNION], args: choices };
  if (/^func\s*\(/.test(text)) return { path: [FUNCTION], args: [afterParameters(text)] };
  const held = /^(?:map\[[^\]]*\]|\[\w*\](?=.)|\.\.\.|chan )(.+)|^\[([^;]+).*\]$|^(.+)(?:\[\]|\.\.\.)$/s.exec(text);
  if (held) return { path: [LIST], args: [held[1] ?? held[2] ?? held[3] ?? ""] };
  // Go may name its results.
  if (text.startsWith("("))
    return { path: [TUPLE], args: splitOutside(text.slice(1, -1), ",").map((one) => one.replace(/^\w+\s+(?=\S)/, "")) };
  const [, head = "", inner = ""] =
    /^([\p{L}\p{N}_$.:]*)\s*(?:[<[](.*)[>\]])?/su.exec(splitOutside(text, "+")[0] ?? "") ?? [];
  return {
    path: head.split(/\.|::/).filter(Boolean),
    args: splitOutside(inner, ",").filter((one) => !/^'\w+$/.test(one)),
  };
}
