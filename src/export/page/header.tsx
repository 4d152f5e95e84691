import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { routeTask } from "../../graph/route.js";
import { addressOf, type View } from "../address.js";
import { candidates, data, projectName, t } from "./data.js";
import { keep, recall } from "./kept.js";
import { Icon } from "./parts.js";

interface SearchProps {
  task: string;
  onSearch: (task: string) => void;
}

const TABS: View[] = ["overview", "map", "modules", "decisions", ...(data.inbox ? ["inbox" as const] : [])];

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  keep("theme", dataset.theme);
}

const keptTheme = recall<string>("theme");
if (keptTheme) document.documentElement.dataset.theme = keptTheme;

function SearchBox({ task, onSearch }: SearchProps): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);

  useLayoutEffect(() => {
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || (event.target as Element).matches("textarea, input[type=text]")) return;
      event.preventDefault();
      box.current?.focus();
    });
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    // While Chinese is being typed, these keys belong to the input method.
    if (event.isComposing) return;
    if (event.key === "Escape" && task) onSearch("");
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    const [best] = routeTask(data.context, data.index, task).modules;
    if (!best) return;
    box.current?.blur();
    location.hash = addressOf("module", best.id);
  }

  // A text area, since an input would drop the line ends of a pasted stack trace.
  return (
    <div class="search row soft" role="search">
      <Icon name="search" />
      <textarea
        ref={box}
        rows={1}
        wrap="off"
        spellcheck={false}
        aria-label={t.search}
        placeholder={t.searchHint}
        value={task}
        onInput={(event) => onSearch(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <kbd aria-hidden="true">/</kbd>
    </div>
  );
}

export function Header({ view, ...search }: SearchProps & { view: View }): JSX.Element {
  const current = view === "module" ? "modules" : view === "search" ? "map" : view;
  return (
    <header class="top row">
      <a class="brand row" href={addressOf("overview")}>
        <Icon name="logo" />
        <span>{projectName}</span>
      </a>
      <nav aria-label={t.sections}>
        {TABS.map((tab) => (
          <a key={tab} class="row" href={addressOf(tab)} aria-current={tab === current ? "page" : undefined}>
            {t[tab]}
            {tab === "inbox" && candidates.length > 0 && <span class="badge proposed">{candidates.length}</span>}
          </a>
        ))}
      </nav>
      <SearchBox {...search} />
      <button type="button" class="icon-button" aria-label={t.theme} title={t.theme} onClick={switchTheme}>
        <Icon name="theme" />
      </button>
    </header>
  );
}
