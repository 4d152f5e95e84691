import { render, type JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { addressOf, parseAddress, type View } from "../address.js";
import { projectName, t } from "./data.js";
import { Header } from "./header.js";
import { settleScroll } from "./scroll.js";
import { Decisions } from "./views/decisions.js";
import { Inbox } from "./views/inbox.js";
import { MapView } from "./views/map.js";
import { ModuleList } from "./views/module-list.js";
import { ModulePage } from "./views/module.js";
import { Overview } from "./views/overview.js";

const VIEWS: Record<View, (subject: string) => JSX.Element> = {
  overview: () => <Overview />,
  map: (id) => <MapView selected={id} />,
  search: (task) => <MapView task={task} />,
  modules: () => <ModuleList />,
  module: (id) => <ModulePage key={id} id={id} />,
  decisions: (id) => <Decisions chosen={id} />,
  inbox: (id) => <Inbox module={id} />,
};

function App(): JSX.Element {
  const [{ view, subject }, setAddress] = useState(() => parseAddress(location.hash));
  const main = useRef<HTMLElement>(null);

  // The page is never unmounted, so its listeners are never removed.
  useLayoutEffect(() => addEventListener("hashchange", () => setAddress(parseAddress(location.hash))), []);

  useLayoutEffect(() => {
    document.title = `${view === "module" ? subject : t[view]} · ${projectName}`;
    settleScroll(main.current?.querySelector(".chosen"));
    // The link that led here may be gone, and the keyboard's place with it.
    if (document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, [view, subject]);

  function search(task: string): void {
    // One step in the history for a search, not one for each key.
    if (view === "search") history.replaceState(history.state, "", addressOf("search", task));
    else history.pushState(null, "", addressOf("search", task));
    setAddress({ view: "search", subject: task });
  }

  return (
    <>
      <button type="button" class="skip" onClick={() => main.current?.focus()}>
        {t.skip}
      </button>
      <Header view={view} task={view === "search" ? subject : ""} onSearch={search} />
      <main ref={main} tabIndex={-1}>
        {VIEWS[view](subject)}
      </main>
    </>
  );
}

render(<App />, document.getElementById("page") ?? document.body);
