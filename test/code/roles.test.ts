import { describe, expect, it } from "vitest";
import { nearestFirst } from "../../src/evidence/index/reach.js";
import { affectedTests, driftReport, findSymbols, locate, markReviewed, verify } from "../../src/index.js";
import { rolesUnder, USUAL_ROLES } from "../../src/languages/roles.js";
import { Sandbox, type Files } from "../support/sandbox.js";
import { moduleDoc } from "../support/shop.js";

const USUAL = {
  source: `
    src/main/java/com/example/Cart.java  app/src/main/kotlin/com/example/demo/Cart.kt  src/com/example/Cart.java
    src/main/java/org/acme/samples/test/Clinic.java  java/com/example/Cart.java  internal/example/cart.go
    pkg/docs/man.go  src/example.com/demo/cart.go  src/commands/specs/code.ts  commands/specs/code.ts
    src/spec/parser.ts  lib/spec/parser.rb  openapi/spec/schema.go  src/scripts/cart.ts  src/benchmark/mine.ts
    src/commands/setup.ts  django/template/base.py  config/database.js  src/locales/messages_cy.js  src/contest/latest.ts
    packages/playwright/src/page.ts  src/components/Test/index.tsx`,
  test: `
    src/login.cy.ts  src/login.e2e.ts  src/login.pw.ts  src/app.e2e-spec.ts  src/a.test-d.ts  cypress/support/commands.ts
    apps/web/cypress/integration/login.js  e2e/login.ts  spec/helpers/clock.js  backend/spec/rails_helper.rb  specs/login.js
    src/commands/specs/code.spec.ts  src/test/java/com/example/CartTest.java  app/src/androidTest/kotlin/Cart.kt
    pkg/cart/cart_test.go  shop/test_cart.py  shop/tests.py  Shop.Tests/Cart.cs  examples/a/__tests__/a.ts`,
  example: `
    src/Button.stories.tsx  src/parse.bench.ts  benches/parse.rs  examples/shop/src/main/java/com/acme/Cart.java
    example/main.go  src/examples/cart.ts  packages/create/template-vue/src/main.js  pkg/cart/testdata/bad.go`,
  support: `
    vite.config.ts  vitest.config.e2e.ts  src/env.d.ts  scripts/build.mjs  tools/lint.py  docs/conf.py  .github/label.js
    src/vendor/left-pad.js  setup.py`,
};

it.each(Object.entries(USUAL))("knows the usual names of %s", (role, paths) => {
  const wrong = paths.split(/\s+/).filter((path) => path && USUAL_ROLES.roleOf(path) !== role);
  expect(wrong).toEqual([]);
});

it("takes the most specific stated path, and leaves a source folder its tests", () => {
  const { roleOf } = rolesUnder({ source: ["./specs/", "src/ab-test.ts"], test: ["specs/checks", "**/*.check.ts"] });
  const paths = ["specs/a.ts", "specs/a.test.ts", "specs/checks/a.ts", "src/ab-test.ts", "src/a.check.ts", "src/a.ts"];
  expect(paths.map(roleOf)).toEqual(["source", "test", "test", "source", "test", "source"]);
});

describe("every command goes by the role", () => {
  const banned = (files: Files) =>
    new Sandbox({
      ".context/modules/app.md": moduleDoc("app", "paths: [src]\nrelations:\n  must_not_depend_on: [db]", ""),
      ".context/modules/db.md": moduleDoc("db", "paths: [db]", ""),
      "db/pool.ts": "export const pool = 1;",
      ...files,
    });
  const codes = async (box: Sandbox) => (await driftReport(box.project)).findings.map(({ code }) => code);

  it("locate takes a Java package called example for the product", async () => {
    const box = new Sandbox({
      "src/main/java/com/example/Cart.java": "public class Cart {\n  int total() {\n  }\n}\n",
      "src/main/java/org/shop/Mail.java": "// Sends the total.\nclass Mail {}\n",
    });
    expect((await locate(box.project, "wrong total")).files[0].path).toBe("src/main/java/com/example/Cart.java");
  });

  it("a Cypress test has no exports or imports for drift", async () => {
    const box = banned({ "src/login.cy.ts": 'import "../db/pool.js";\n' });
    await markReviewed(box.project, { all: true, reviewer: "Test" });
    box.write({ "src/login.cy.ts": 'import "../db/pool.js";\nexport const visit = 1;\n' });
    expect(await codes(box)).toEqual([]);
  });

  it("a ban holds in a folder of source called specs", async () => {
    const box = banned({ "src/commands/specs/code.ts": 'import "../../../db/pool.js";\n' });
    expect(await codes(box)).toEqual(["forbidden-import"]);
  });

  it("an edit to policy.yml counts at once, whatever is cached", async () => {
    const box = banned({
      "src/qa/walrus.ts": 'import "../../db/pool.js";\nexport function feedWalrus() {}\n',
      "src/zoo.ts": "export function feedWalrus() {}\n",
    });
    const answers = async () => ({
      drift: await codes(box),
      tests: (await affectedTests(box.project, ["db/pool.ts"])).tests.map(({ path }) => path),
      found: (await findSymbols(box.project, "feedWalrus")).matches[0].path,
      located: (await locate(box.project, "feed the walrus")).files[0].path,
      sources: (await verify(box.project, { coverage: true })).coverage.files,
    });
    const qa = "src/qa/walrus.ts";
    expect(await answers()).toEqual({ drift: ["forbidden-import"], tests: [], found: qa, located: qa, sources: 3 });
    box.write({ ".context/policy.yml": "roles:\n  test: src/qa\n" });
    expect(await answers()).toEqual({ drift: [], tests: [qa], found: "src/zoo.ts", located: "src/zoo.ts", sources: 2 });
    expect(box.json("policy", "show").roles).toEqual({ source: [], support: [], example: [], test: ["src/qa"] });
  });

  it("a file that takes another role after a review has not changed its exports", async () => {
    const box = banned({ "src/a.ts": "export const a = 1;", "src/tests/b.ts": "export const b = 1;" });
    await markReviewed(box.project, { all: true, reviewer: "Test" });
    box.write({ ".context/policy.yml": "roles:\n  test: [src/a.ts]\n  source: [src/tests]\n" });
    expect(await codes(box)).toEqual([]);
  });
});

it.each(["test", "spec", "cy", "e2e"])("lists login.%s.ts first among the tests of login.ts", (mark) => {
  const tests = ["src/a.test.ts", `src/login.${mark}.ts`].map((path) => ({ path, hops: 1, typeOnly: false }));
  expect(nearestFirst(tests, ["src/login.ts"])[0]).toBe(tests[1]);
});
