import { Sandbox } from "../support/sandbox.js";

export function moduleDoc(id: string, front: string, body = "") {
  return { [`.context/modules/${id}.md`]: `---\nmodule: ${id}\n${front}\n---\n# Module: ${id}\n\n${body}\n` };
}

export const SHOP_DOCS = {
  ...moduleDoc("access", "paths: [src/auth]\naliases: [sign in]\nrelations: {depends_on: [mailer]}"),
  ...moduleDoc("billing", "paths: [src/billing]\naliases: [invoice]"),
  ...moduleDoc("mailer", "paths: [mailer]"),
};

export const SHOP_CODE = {
  "src/auth/session.ts":
    "export function refreshSession(token) {\n  return token.expiry;\n}\nexport function endSession() {}\n",
  "src/auth/password.ts": "export const hashPassword = (password) => scrypt(password);\n",
  "src/billing/total.ts": "export function sumLines(lines) {\n  return lines.map(applyDiscount);\n}\n",
  "src/billing/tax.ts": "export class TaxTable {\n  rateFor(country) {\n    return 0;\n  }\n}\n",
  "mailer/outbox.py": "class Outbox:\n    def deliver_pending(self):\n        smtp.send(self.envelope)\n",
  "test/login.test.ts":
    'import { refreshSession } from "../src/auth/session.js";\nrefreshSession();\nrefreshSession();\n',
  "tests/test_outbox.py": "from mailer.outbox import Outbox\n",
  "README.md": "# Shop\n",
};

export function change(box: Sandbox, file: string, subject: string) {
  return box.write({ [file]: `${box.read(file)}\n` }).commit(subject);
}

/** A project in two languages, whose commits use words that its code does not. */
export function shop(docs: Record<string, string> = {}) {
  const box = new Sandbox({ ...SHOP_CODE, ...docs }).commit("Start");
  change(box, "src/billing/total.ts", "fix(checkout): round pennies half to even (#12)");
  change(box, "src/auth/session.ts", "fix: stop logging people out at midnight");
  change(box, "src/billing/total.ts", "feat(checkout): show pennies on the receipt");
  change(box, "mailer/outbox.py", "chore: tidy the imports of the outbox");
  change(box, "src/billing/tax.ts", "fix(checkout): charge no tax on books");
  return box;
}
