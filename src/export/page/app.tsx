import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { addressOf, parseAddress, type Address } from "../address.js";
import { projectName, t } from "./data.js";
import { Header } from "./header.js";
import { Decisions } from "./views/decisions.js";
import { Inbox } from "./views/inbox.js";
import { MapView } from "./views/map.js";
import { ModuleList } from "./views/module-list.js";
import { ModulePage } from "./views/module.js";
import { Overview } from "./views/overview.js";

function Content({ view, subject }: Address): JSX.Element {
  switch (view) {
    case "overview":
      return <Overview />;
    case "map":
      return <MapView selected={subject} />;
    case "search":
      return <MapView task={subject} />;
    case "modules":
      return <ModuleList />;
    case "module":
      return <ModulePage key={subject} id={subject} />;
    case "decisions":
      return <Decisions chosen={subject} />;
    case "inbox":
      return <Inbox module={subject} />;
  }
}

export function App(): JSX.Element {
  const [address, setAddress] = useState(() => parseAddress(location.hash));
  const main = useRef<HTMLElement>(null);
  const { view, subject } = address;

  useLayoutEffect(() => {
    const follow = (): void => setAddress(parseAddress(location.hash));
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  useEffect(() => {
    document.title = `${view === "module" ? subject : t[view]} · ${projectName}`;
    const chosen = main.current?.querySelector(".chosen");
    if (chosen) chosen.scrollIntoView({ block: "center" });
    else scrollTo(0, 0);
    // The link that led here may be gone, and the keyboard's place with it.
    if (document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, [view, subject]);

  function search(task: string): void {
    // One step in the history for a search, not one for each key.
    history[view === "search" ? "replaceState" : "pushState"](null, "", addressOf("search", task));
    setAddress({ view: "search", subject: task });
  }

  return (
    <>
      <button type="button" class="skip" onClick={() => main.current?.focus()}>
        {t.skip}
      </button>
      <Header view={view} task={view === "search" ? subject : ""} onSearch={search} />
      <main ref={main} tabIndex={-1}>
        <Content {...address} />
      </main>
    </>
  );
}
