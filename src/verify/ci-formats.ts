// Findings for a build server. Both formats want paths from the repository's root, which `prefix` leads down from.
import { VERSION } from "../platform/build-info.js";
import { sha256 } from "../platform/hash.js";
import { addTo, unique } from "../platform/order.js";
import type { Issue, VerifyReport } from "./verify.js";

function textOf({ message, fix }: Issue): string {
  return fix ? `${message}\nFix: ${fix}` : message;
}

const percent = (sign: string): string => `%${sign.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;

/** One of GitHub's workflow commands. */
export function annotation(
  level: string,
  fields: { file?: string; line?: number; title: string },
  text: string,
): string {
  const properties = Object.entries(fields).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${String(value).replace(/[%\r\n:,]/g, percent)}`,
  );
  return `::${level} ${properties.join(",")}::${text.replace(/[%\r\n]/g, percent)}`;
}

/** One line for each finding. */
export function githubAnnotations({ issues }: Pick<VerifyReport, "issues">, prefix: string): string[] {
  return issues.map((issue) => {
    const { level, code, grade, path, line } = issue;
    const title = `cmap: ${grade ? `${grade} (${code})` : code}`;
    return annotation(level, { file: path && prefix + path, line, title }, textOf(issue));
  });
}

function locationOf(path: string, startLine = 1): object {
  const uri = path.split("/").map(encodeURIComponent).join("/");
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region: { startLine } } };
}

/** A SARIF 2.1.0 log. The doc is each result's location, and the code a related one. */
export function sarifLog({ issues }: VerifyReport, prefix: string): object {
  const codes = unique(issues.map(({ code }) => code)).sort();
  const rules = codes.map((id) => ({ id, shortDescription: { text: id.replaceAll("-", " ") } }));
  const seen = new Map<string, number>();
  const results = issues.map((issue) => {
    const { code, level, path = ".context", line, source, grade, module, fact, commit, reason, message } = issue;
    const identity = sha256([code, path, fact, source?.path, reason ?? message].join("\n"), 32);
    addTo(seen, identity, 1);
    return {
      ruleId: code,
      ruleIndex: codes.indexOf(code),
      level,
      message: { text: textOf(issue) },
      locations: [locationOf(prefix + path, line)],
      relatedLocations: source && [{ id: 1, ...locationOf(prefix + source.path, source.line) }],
      // GitHub reads only the second, in which a count tells equal findings apart.
      partialFingerprints: {
        "cmap/v1": identity,
        primaryLocationLineHash: `${identity.slice(0, 16)}:${seen.get(identity)}`,
      },
      properties: { grade, module, fact, commit },
    };
  });
  const runs = [{ tool: { driver: { name: "cmap", version: VERSION, rules } }, results }];
  return { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs };
}
