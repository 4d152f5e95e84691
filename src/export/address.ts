// Where on the page a reader is. It lives in the URL's fragment, so every place can be shared.

const VIEWS = ["overview", "map", "modules", "module", "decisions", "inbox", "search"] as const;

export type View = (typeof VIEWS)[number];

export interface Address {
  view: View;
  /** A module's or decision's id, or a task; empty for none. */
  subject: string;
}

export function addressOf(view: View, subject = ""): string {
  // encodeURIComponent throws on half a surrogate pair.
  return `#/${view}${subject && `/${encodeURIComponent(subject.replace(/\p{Cs}/gu, "\uFFFD"))}`}`;
}

export function parseAddress(fragment: string): Address {
  const [, name, subject = ""] = /^#\/(\w+)(?:\/([^]*))?$/.exec(fragment) ?? [];
  const view = VIEWS.find((known) => known === name) ?? "overview";
  try {
    return { view, subject: decodeURIComponent(subject) };
  } catch {
    return { view, subject };
  }
}
