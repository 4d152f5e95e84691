// Vue, Svelte and Astro files: scripts within markup. All else is blanked, so that offsets and lines hold.

export type Framework = "vue" | "svelte" | "astro";

export interface Script {
  start: number;
  code: string;
  /** The opening tag; empty for Astro's front matter. */
  tag: string;
}

const VUE_BLOCK = /<!--[^]*?-->|(<script\b(?:"[^"]*"|'[^']*'|[^>"'])*>)([^]*?)<\/script\s*>/g;
/** A tag within a string is no script, so one must open its line or follow another tag. */
const BLOCK =
  /<!--[^]*?-->|<svelte:head>[^]*?<\/svelte:head>|(?=<script)(?<=(?:^|>)[ \t]*)(<script(?=[\s>])(?:"[^"]*"|'[^']*'|[^>"'])*>)(?:(?<=\/>)|([^]*?)<\/script\s*>)/gm;
const FRONT_MATTER = /^(\s*(?:<!--(?:(?!-->)[^])*-->\s*)*---)([^]*?\n)[ \t]*---/;
const HOLDS_DATA = /\stype=(?!["']?(module|(text|application)\/(java|type)script))/;

export function frameworkOf(path: string): Framework | undefined {
  return /\.(vue|svelte|astro)$/.exec(path)?.[1] as Framework | undefined;
}

export function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

export function scriptsOf(framework: Framework, text: string): Script[] {
  const [head = "", fence = "", code] = (framework === "astro" && FRONT_MATTER.exec(text)) || [];
  const blocks = (blank(head) + text.slice(head.length)).matchAll(framework === "vue" ? VUE_BLOCK : BLOCK);
  const tagged = [...blocks].flatMap(({ 1: tag, 2: body = "", index }) =>
    tag && (framework === "vue" || !HOLDS_DATA.test(tag)) ? { start: index + tag.length, code: body, tag } : [],
  );
  return code === undefined ? tagged : [{ start: fence.length, code, tag: "" }, ...tagged];
}

/** A component's text without the code of its scripts. */
export function markupOf(framework: Framework, text: string): string {
  let markup = "";
  for (const { start, code } of scriptsOf(framework, text)) markup += text.slice(markup.length, start) + blank(code);
  return markup + text.slice(markup.length);
}
