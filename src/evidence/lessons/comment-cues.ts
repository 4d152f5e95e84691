// The wordings with which a comment binds code other than its own.

const anyOf = (...forms: RegExp[]): RegExp => new RegExp(forms.map(({ source }) => source).join("|"), "i");

const MUST = /(?:must|should|needs? to|ha(?:s|ve) to)/.source;

/** Two places have to change together. */
export const IN_STEP = anyOf(
  /\b(?<!\b(?!needs? |ha(?:s|ve) |sure |remember )\w+ to )(?:keep|kept)\b[^.;]{0,70}\b(?:in sync|synced|synchroni[sz]ed|in (?:lock)?step|aligned with|consistent with|identical to)/,
  /^(?:in )?sync(?:ed)? with\b/,
  /^keep the same [^.;]{1,40} as\b/,
  new RegExp(
    `\\b${MUST} (?:always |exactly |also )?(?:match|mirror|agree with|(?:stay|remain|be) (?:in sync|synced|aligned|identical|consistent|the same as))`,
  ),
  /\b(?:if|when(?:ever)?) (?:you |we )?(?:chang|updat|add|modif|renam|remov|edit|bump)\w*\b[^;]{0,120}\b(?:also|too|as well|make sure|remember|be sure|forget|update)\b/,
  new RegExp(
    `\\b${MUST} also be (?:updated|changed|added|listed)|\\b(?:remember|be sure|make sure|forget) to (?:also )?(?:update|add|change|bump)`,
  ),
);

/** It repeats code that stands elsewhere. */
export const A_COPY = anyOf(
  /^\W*(?:this is )?(?:duplicated|copied|(?:a )?(?:copy|duplicate)) (?:from|in|of)\b/,
  /\bmust be \w+ the same way as\b/,
  /^\W*(?:(?:this|it) )?(?:\w+ly )?mirrors\b/,
);

/** Of {@link IN_STEP}, the wordings that address whoever edits the code, and not what it does as it runs. */
export const TO_THE_EDITOR = anyOf(
  /\bkeep (?:this |these |it |them |both )?(?:\w+ly )?in sync with\b/,
  /\b(?:must|should) (?:be kept|stay|remain) (?:in sync|aligned|identical)/,
  /\b(?:if|when(?:ever)?) you (?:chang|updat|add|modif|renam|remov|edit|bump)/,
);

/** Something has to happen before or after something else. */
export const IN_ORDER = new RegExp(
  `\\b${MUST} (?:always |only )?(?:be (?:called|run|invoked|imported|loaded|registered|applied|installed|initiali[sz]ed|placed|awaited)|run|come|go|happen)\\b[^.;]{0,30}\\b(?:before|(?<!one )after|first|last)\\b`,
  "i",
);

/** It tells those who use a declaration what they have to do, or may not. */
export const TO_CALLERS = anyOf(
  /\b(?:callers?|consumers?|subclasses|implementations?|implementers?|call ?sites?) (?:\w+ly )?(?:must|should|needs? to|ha(?:s|ve) to|(?:is|are) (?:responsible|expected|required))/,
  /\b(?:caller|consumer)['’]?s?['’]? responsibility/,
  /(?:^|[.:;!—,(-] ?)(?:please )?(?:do not|don['’]t|never) (?:use|call|import|mutate|modify|rely|pass|instantiate|cache|store|construct)\b/,
  /\b(?:must|should) (?:not |never |only |always )+be (?:called|used|invoked|imported|mutated|modified|instantiated)\b/,
  /\b(?:must|should) be (?:called|invoked|awaited|applied|closed|released|disposed|held)\b/,
  /(?:^|[.:;!—,(-] ?)(?:only (?:call|use) (?:this|it)|(?:call|use) (?:this |it )?only (?:if|when|for|in|from|after)|always use)\b/,
  /\b(?:should|must) use (?:this|it) instead of\b/,
  /\bnot (?:thread|goroutine|concurrency)[- ]safe|\bnot safe (?:to|for)\b/,
);

/** Over a declaration that other files use, it sets a condition on that use. */
export const DEMAND = /\bmust (?:not |never )?(?:be|have|exist|already|contain)\b/i;

/** The author marked it as a danger. */
export const ALERT =
  /^\W*(?:WARN(?:ING)?|IMPORTANT|CAUTION|DANGER|ATTENTION|SECURITY|INVARIANT|Warning|Important|Caution|Invariant)\b ?[:!,*-]|\b(?:MUST|DO NOT|READ THIS)\b/;

/** A rule for all that is written in a file. */
export const FOR_THE_FILE = anyOf(
  /\bthis (?:file|module|package|folder|directory|chunk|entry(?: ?point)?)\b[^.;]{0,60}\b(?:must|should(?:n['’]t| not| never|(?: [\w-]+)? only)|cannot|can['’]t|may not)\b/,
  /\b(?:do not|don['’]t|never|avoid) (?:add|import|put|us)\w* [^.;]{0,60}\b(?:in|to|from|into) this (?:file|module|package)/,
);

/** A program writes this one value. */
export const MADE_BY =
  /\b(?:is|are) (?:auto(?:matically)?[- ]?)?generated (?:by|with|using) (?:running )?`(?:(?:p?npm|yarn|bun|npx|node|make|go|cargo|python3?|just) |\.?\/?scripts?\/)[^`]+`/i;

/** A surprise that is pointed out: what something does not do, or when it has no effect. */
export const CAVEAT =
  /^\W*(?:note|n\.?b\.?|caveat|gotcha)\b(?: that)?\W[^.;]{0,80}\b(?:ha(?:s|ve) to|must|otherwise|no effect|silently|(?:does|will|is)(?: not|n['’]t) (?!apply)|won['’]t|never)/i;

/** A wish, a question or a licence, which binds nothing. */
export const NO_RULE =
  /\b(?:TODO|FIXME|XXX|HACK)\b|\?(?:\s|$)|\b(?:copyright|licen[sc]ed?|warrant(?:y|ies)|maybe|probably|ideally|for now|temporar(?:y|ily))\b|@deprecated/i;
