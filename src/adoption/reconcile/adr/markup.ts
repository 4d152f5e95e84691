// As much of reStructuredText and AsciiDoc as a decision record needs, as Markdown. No line moves here.

const RULER = /^([=~^"'`#*+_-])\1{2,}\s*$/;

function fromRst(text: string): string {
  const lines = text.split("\n");
  const targets = new Map(
    [...text.matchAll(/^\.\. _`?([^:`\n]+)`?:\s+(\S+)$/gm)].map(([, name = "", url]) => [name.toLowerCase(), url]),
  );
  const styles: string[] = [];
  return lines
    .map((line, at) => {
      if (RULER.test(line) || /^\.\. _/.test(line)) return "";
      const under = RULER.exec(lines[at + 1] ?? "")?.[1];
      if (under && line.trim()) {
        const style = under + String(RULER.test(lines[at - 1] ?? ""));
        if (!styles.includes(style)) styles.push(style);
        return `${"#".repeat(Math.min(styles.indexOf(style) + 1, 6))} ${line.trim().replaceAll("``", "`")}`;
      }
      return line
        .replace(/^\.\. (?:code|code-block|image|figure|contents|toctree)::.*/, "")
        .replace(/^\.\. ([\w-]+)::/, "$1:")
        .replace(/^\s*:([^:`]+):(\s|$)/, "$1:$2")
        .replace(/^(\s*)#\. /, "$11. ")
        .replace(/(?<=\S)::$/, ":")
        .replace(
          /``(.+?)``|:[\w:]+:`([^`]+)`|`([^`<]+?)(?:\s*<([^>]+)>)?`__?/g,
          (_, code?: string, role?: string, words = "", url?: string) => {
            const target = url ?? targets.get(String(words).toLowerCase());
            return (code ?? role) ? `\`${code ?? role}\`` : target ? `[${words}](${target})` : String(words);
          },
        );
    })
    .join("\n");
}

function fromAsciiDoc(text: string): string {
  let isListing = false;
  return text
    .split("\n")
    .map((line) => {
      if (/^(-{4,}|\.{4,})\s*$/.test(line)) {
        isListing = !isListing;
        return "```";
      }
      if (isListing) return line;
      if (/^(\/\/|\[.*\]\s*$|[=*_]{4,}\s*$|\|===|\+\s*$)/.test(line)) return "";
      return line
        .replace(/^={1,6}(?= )/, (marks) => "#".repeat(marks.length))
        .replace(/^:([\w-]+):(\s|$)/, "$1:$2")
        .replace(/^(\S[^:]*)::(\s|$)/, "$1:$2")
        .replace(
          /^(\*{1,5}|\.{1,5}) /,
          (_, marks: string) => "   ".repeat(marks.length - 1) + (marks.startsWith("*") ? "- " : "1. "),
        )
        .replace(
          /(?:link:|xref:|(?=https?:))([^\s[]+)\[([^\]]*)\]/g,
          (_, url: string, words: string) => `[${words || url}](${url})`,
        );
    })
    .join("\n");
}

export function recordAsMarkdown(text: string, path: string): string {
  if (/\.rst$/i.test(path)) return fromRst(text);
  return /\.a(scii)?doc$/i.test(path) ? fromAsciiDoc(text) : text;
}
