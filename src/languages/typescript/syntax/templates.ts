// The names that a component's markup uses, found without parsing it.
import { blank, markupOf, type Framework } from "../components.js";

export interface TemplateName {
  /** With what follows it, as `cart.total`. A Vue tag `price-tag` is `PriceTag`. */
  name: string;
  offset: number;
  kind: "call" | "jsx" | "reference";
}

const VUE_EXPRESSION = /\{\{[^]*?\}\}|(?<=\s(?:[:@#]|v-)[^\s=]*=)("[^"]*"|'[^']*')/g;
const NAME = /(?<![\w$]|[^.]\.)([A-Za-z_$][\w$]*(?:\.[\w$]+)*)(\s*\()?/g;
const QUOTED = /(?<!\w)("[^"\n{}]*"|'[^'\n{}]*')/g;
/** In Astro an expression may hold tags, whose own names, attributes and text are no code. */
const NESTED_MARKUP = /<\/?[\w.-]+|(?<=\s)[\w:-]+=(?![=>])|(?<=[\w"'}]>)[^<>{}()]+(?=[<{])/g;
const SVELTE_KEYWORD = /(?<=\{)[#:/@]\w+/g;
/** Svelte calls an action or a transition; `bind:open` is short for `bind:open={open}`. */
const SVELTE_DIRECTIVE =
  /(?<=\s)(?:(?:use|transition|in|out|animate):([\w$.]+)|(?:bind|class|style):([\w$]+)(?=[\s/>]))/g;

function vueTemplate(text: string): string {
  const start = text.search(/^<template\b/m);
  return start < 0 ? "" : blank(text.slice(0, start)) + text.slice(start, text.lastIndexOf("</template>"));
}

/** Blanks all that stands outside braces. */
function inBraces(markup: string): string {
  let depth = 0;
  return markup.replace(/[{}]|[^{}]+/g, (part) => {
    if (part === "{") depth++;
    else if (part === "}") depth = Math.max(0, depth - 1);
    return depth > 0 ? part : blank(part);
  });
}

function expressionsOf(framework: Framework, markup: string): { code: string; start: number }[] {
  if (framework === "vue")
    return [...markup.matchAll(VUE_EXPRESSION)].map(({ 0: code, index }) => ({ code, start: index }));
  const code = inBraces(markup).replace(framework === "svelte" ? SVELTE_KEYWORD : NESTED_MARKUP, blank);
  return [{ code: code.replace(QUOTED, blank).replace(/\/\*[^]*?\*\//g, blank), start: 0 }];
}

export function pascalCase(words: string): string {
  return words.replace(/(?:^|[-_.\s]+)(\w)/g, (_, letter: string) => letter.toUpperCase());
}

export function templateNames(framework: Framework, text: string): TemplateName[] {
  const whole = framework === "vue" ? vueTemplate(text) : markupOf(framework, text);
  const markup = whole.replace(/<!--[^]*?-->|<(style|script)\b[^>]*(?<!\/)>[^]*?<\/\1\s*>/g, blank);
  const names: TemplateName[] = [];
  for (const { 1: tag = "", index: offset } of markup.matchAll(/<([\w.-]+)/g)) {
    if (/[A-Z.]/.test(tag)) names.push({ name: tag, offset, kind: "jsx" });
    else if (framework === "vue" && tag.includes("-")) names.push({ name: pascalCase(tag), offset, kind: "jsx" });
  }
  for (const { code, start } of expressionsOf(framework, markup)) {
    for (const { 1: name = "", 2: called, index } of code.matchAll(NAME))
      names.push({ name, offset: start + index, kind: called ? "call" : "reference" });
  }
  for (const { 1: called, 2: bound = "", index } of framework === "svelte" ? markup.matchAll(SVELTE_DIRECTIVE) : [])
    names.push({ name: called ?? bound, offset: index, kind: called ? "call" : "reference" });
  return names;
}
