import { Sandbox, type Files } from "../support/sandbox.js";

/** `count` small source files in a folder. */
export function folder(path: string, count: number, extension = "ts"): Files {
  const names = Array.from({ length: count }, (_, at) => `${path}/${"abcdefghijklmnopqrstuvwxyz"[at]}x.${extension}`);
  return Object.fromEntries(names.map((name, at) => [name, `export const value${at} = ${at};\n`]));
}

export const testOf = (specifier: string) =>
  `import { it } from "vitest";\nimport * as subject from "${specifier}";\nit("works", () => subject);\n`;

export const SHOP: Files = {
  "package.json": JSON.stringify({
    name: "@acme/shop",
    description: "A shop that sells things",
    scripts: { test: "vitest run" },
    devDependencies: { vitest: "4" },
  }),
  "vitest.config.ts": "export default {};\n",
  "scripts/release.js": "console.log(1);\n",
  "src/main.ts": 'import { total } from "./cart/total.js";\nconsole.log(total);\n',
  "src/cart/README.md": "# Cart\n\n[![ci](x.svg)](y)\n\nHolds what a **shopper** means to buy.\n",
  "src/cart/total.ts":
    'import type { User } from "../auth/user.js";\nimport { charge } from "../billing/charge.js";\n' +
    "export const total = (user: User) => charge(user.id);\n",
  "src/cart/coupon.ts": "export const couponDiscount = 1;\n",
  "src/cart/basket.ts": "export const basketCoupon = 1;\n",
  "src/auth/index.ts": '/**\n * @module\n * Signs people in and out.\n */\nexport * from "./user.js";\n',
  "src/auth/user.ts": "export interface User { id: string }\n",
  "src/auth/password.ts": "export const hashPassword = 1;\n",
  "src/billing/index.ts": '/** Copyright 2020 Acme and its many friends. */\n\nexport * from "./charge.js";\n',
  "src/billing/charge.ts": "export const charge = (invoice: string) => invoice;\n",
  "src/billing/refund.ts": "export const refundInvoice = 1;\n",
  "tests/cart/total.test.ts": testOf("../../src/cart/total.js"),
  "tests/charge.test.ts": testOf("../src/billing/charge.js"),
};

export const shop = (files: Files = {}) => new Sandbox({ ...SHOP, ...files }).commit("Open the shop");

export const acceptAll = (box: Sandbox) => box.json("inbox", "accept", "--all", "--reviewer", "tester");

/** The filed candidates of one kind, by module: their change, with their id and evidence. */
export function filed({ filed }, kind: string) {
  return Object.fromEntries(
    filed
      .filter((one) => one.kind === kind)
      .map(({ module, change, id, evidence }) => [module, { ...change, id, evidence }]),
  );
}

export function pathsOf(result, kind = "module") {
  return Object.fromEntries(Object.entries(filed(result, kind)).map(([module, { paths }]) => [module, paths]));
}
