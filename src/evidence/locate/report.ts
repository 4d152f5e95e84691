// A task as people paste it: a title, prose, samples and logs, among the remains of an issue template.
import { withoutTemplate } from "../../graph/issue-template.js";

export interface Report {
  /** The first line. */
  title: string;
  prose: string;
  /** Samples, logs and traces. */
  code: string;
}

const TAG = /<\/?(?:details|summary|img|br|p|b|code|pre|sub)\b[^<>\n]{0,500}>/g;
/** Of a link, only the page and the anchor can say what it is about. */
const LINK = /https?:\/\/[^\s/)>\]]*(?:[^\s?#)>\]]*\/)?([^\s?#)>\]]*)(?:\?[^\s#)>\]]*)?/g;
const FENCE = /^\s*(?:```[^`]*|~~~.*)$/;
const HEADING = /^(?:#{1,6} +(.+)|\*\*([^*]+)\*\*:?)$/;
const LONGEST_FORM_HEADING = 7;
const ABOUT_SETUP =
  /\b(?:versions?|environment|system|platform|os|browsers?|install\w*|package manager|validations?|checklist|checks|severity|code of conduct|participation)\b/i;
const CHECKBOX = /^\s*[-*] \[[ xX]\]|^_No response_/;
const VERSION_LINE =
  /^[\s*|+`-]*[\w@][\w@/.()' *-]{0,40}?[\s:=|@`*]+(?:[v^~]?\d+\.\d+[\w.+-]*(?:\W.{0,70})?|None|Not Found)$/;
const CODE_LINE =
  /^(?: {4}|\t|\s*(?:>>>|\$ |In \[|File "|at \S+ ?\(|from \S+ import |import |def |class \w+[(:]))|^\s*[\w.[\]]+ ?= ?\S|[;{}(]$|^\s*[\w.]+\(.*\)$/;
/** Four words in a row, which "OS: Linux" lacks. */
const SENTENCE = /\p{L} \p{L}+ \p{L}+ \p{L}/u;
const LONGEST_LINE = 2000;

export function readReport(task: string): Report {
  const [title = "", ...lines] = withoutTemplate(task)
    .replace(LINK, "$1")
    .split(/\r\n?|\n/);
  const [prose, code, setAside]: [string[], string[], string[]] = [[], [], []];
  let isFenced = FENCE.test(title);
  let isSetup = false;
  for (const whole of lines) {
    const line = whole.slice(0, LONGEST_LINE).trimEnd();
    if (FENCE.test(line)) {
      isFenced = !isFenced;
      continue;
    }
    const heading = isFenced ? undefined : HEADING.exec(line)?.slice(1).join("");
    if (heading) {
      const isForm = heading.includes("?") || heading.split(" ").length <= LONGEST_FORM_HEADING;
      isSetup = isForm && ABOUT_SETUP.test(heading);
      if (isForm) continue;
    }
    if (!line || VERSION_LINE.test(line)) continue;
    if (isSetup || CHECKBOX.test(line)) setAside.push(line);
    else (isFenced || CODE_LINE.test(line) ? code : prose).push(isFenced ? line : line.replace(TAG, " "));
  }
  // A to-do list, or a story told under "Environment", may be all that the task says.
  const said = prose.length + code.length > 0 ? prose : setAside.filter((line) => SENTENCE.test(line));
  return { title, prose: said.join("\n"), code: code.join("\n") };
}
