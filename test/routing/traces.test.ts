import { expect, test } from "vitest";
import { pathsIn } from "../../src/graph/rank-paths.js";
import { Sandbox } from "../support/sandbox.js";
import { moduleDoc } from "./support.js";

const FILES = [
  "src/shop/cart/total.py",
  "src/shop/yaml/parser.py",
  "src/shop/json/decoder.py",
  "core/src/main/java/com/acme/pay/Card.java",
  "web-core/src/extract/mod.rs",
  "crates/searcher/src/sink.rs",
  "pkg/run/command.go",
  "src/net/http/server.go",
  "lib/router/index.js",
  "packages/ui/src/button.js",
];
const FOLDERS = FILES.map((file) => file.replace(/\/[^/]+$/, ""));
const REGISTRY = "/root/.cargo/registry/src/index.crates.io-6f17d22bba15001f";

test.each([
  ['File "/opt/venv/lib/python3.12/site-packages/shop/cart/total.py", line 1, in total', FILES[0]],
  ['File "C:\\Program Files\\Python312\\Lib\\site-packages\\shop\\cart\\total.py", line 1', FILES[0]],
  ["/usr/lib/python3/dist-packages/Shop-1.0-py3.6.egg/shop/cart/total.py in total(self)", FILES[0]],
  ["\tat com.acme.pay.Card.charge(Card.java:2)", FILES[3]],
  ["\tat app//com.acme.pay.Card$Chip.lambda$read$0(Card.java:2)", FILES[3]],
  ["\tat com.acme.pay.Card.<init>(Card.java:2) ~[pay-1.0.jar:1.0]", FILES[3]],
  [`panicked at ${REGISTRY}/web-core-0.4.3-rc.1/src/extract/mod.rs:12:5:`, FILES[4]],
  ["\t/home/ci/go/pkg/mod/example.com/acme/shop/v2@v2.8.1/pkg/run/command.go:985 +0x1d", FILES[6]],
  ["    at next (/app/node_modules/shop/lib/router/index.js:1:1)", FILES[8]],
  ["    at f (/app/node_modules/.pnpm/@acme+ui@1.0.0/node_modules/@acme/ui/src/button.js:1:1)", FILES[9]],
])("%s is the project's own file, by its files or by its modules", (frame, file) => {
  for (const paths of [FILES, FOLDERS]) expect(pathsIn(frame, { names: ["Shop"], paths })).toContain(file);
});

test("a crate is found in a folder that drops its prefix", () => {
  const frame = `${REGISTRY}/grep-searcher-0.1.7/src/sink.rs:3`;
  expect(pathsIn(frame, { names: [], paths: FILES })).toEqual([FILES[5]]);
});

test.each([
  'File "/opt/venv/lib/python3.12/site-packages/yaml/parser.py", line 1',
  'File "/usr/lib/python3.12/json/decoder.py", line 1',
  "\tat com.other.pay.Card.charge(Card.java:2)",
  "\tat java.base/java.util.Card.get(Card.java:2)",
  `${REGISTRY}/other-0.4.3/src/extract/mod.rs:12:5`,
  "/home/ci/go/pkg/mod/example.com/other@v1.8.1/pkg/run/command.go:985",
  "/usr/local/go/src/net/http/server.go:2136",
  "/app/node_modules/express/lib/router/index.js:1:1",
  "/app/node_modules/run/index.js:1:1",
])("%s is a dependency's", (frame) => {
  for (const paths of [FILES, FOLDERS]) expect(pathsIn(frame, { names: ["Shop"], paths })).toEqual([]);
});

test("route and locate start from the first cause of a Java trace", () => {
  const box = new Sandbox({
    ...moduleDoc("pay", "paths: [src/main/java/com/acme/pay]"),
    ...moduleDoc("web", "paths: [src/main/java/com/acme/web]"),
    "src/main/java/com/acme/pay/Card.java": "class Card {}",
    "src/main/java/com/acme/web/Page.java": "class Page {}",
  }).commit();
  const trace =
    "Failed\n\tat com.acme.web.Page.show(Page.java:9)\nCaused by: Oops\n\tat com.acme.pay.Card.go(Card.java:2)";
  expect(box.json("route", trace).modules.map(({ id }) => id)).toEqual(["pay", "web"]);
  expect(box.json("code", "locate", trace).files[0].path).toBe("src/main/java/com/acme/pay/Card.java");
});
