import fc from "fast-check";
import { expect, it } from "vitest";
import { redact, redactData } from "../../src/platform/redact.js";
import { made, pem, PRIVATE_KEY, TOKEN } from "../support/secrets.js";

it.each([
  [`use ${made("ghp_", 36)} here`, "use [REDACTED] here"],
  [made("sk-proj-", 40), "[REDACTED]"],
  [made("xoxb-", 30), "[REDACTED]"],
  [made("AKIA", 16).toUpperCase(), "[REDACTED]"],
  [`${made("eyJ", 20)}.${made("eyJ", 20)}.${made("", 20)}`, "[REDACTED]"],
  [`${pem("BEGIN")}\nMIIB\n${pem("END")}\nafter`, "[REDACTED]\nafter"],
  ["postgres://app:p@ss1@db/shop", "postgres://app:[REDACTED]@db/shop"],
  ["db.password = hunter", "db.password = [REDACTED]"],
  ["Set `DB_PASSWORD=hunter2` first", "Set `DB_PASSWORD=[REDACTED]` first"],
  ["password: hunter", "password: [REDACTED]"],
  ['{"apiKey": "two words", "a": 1}', '{"apiKey": "[REDACTED]", "a": 1}'],
  [`Authorization: Bearer ${made("", 24)}`, "Authorization: Bearer [REDACTED]"],
  ["deploy --token abc123def", "deploy --token [REDACTED]"],
  ["the staging password is hunter33, don't log it", "the staging password is [REDACTED], don't log it"],
  ["mysql -u root -pTiger99 shop", "mysql -u root -p[REDACTED] shop"],
  ["curl -s -u bob:tiger https://example.com", "curl -s -u bob:[REDACTED] https://example.com"],
  [`_${TOKEN}_ in emphasis`, "_[REDACTED] in emphasis"],
  [`cut short: ${pem("BEGIN")}\n${made("MII", 20)}\nafter`, "cut short: [REDACTED]\nafter"],
  [JSON.stringify({ key: PRIVATE_KEY }), '{"key":"[REDACTED]"}'],
  ['password: "super-secret"', 'password: "[REDACTED]"'],
  ["密码 password：Tiger99x，请勿外传", "密码 password：[REDACTED]，请勿外传"],
  [`STRIPE_KEY=${made("", 32)}`, "STRIPE_KEY=[REDACTED]"],
  [`SECRET_KEY_BASE: "${made("", 64)}"`, 'SECRET_KEY_BASE: "[REDACTED]"'],
  [`Authorization: token ${made("", 40)}`, "Authorization: token [REDACTED]"],
  [`Cookie: session=${made("", 32)}`, "Cookie: session=[REDACTED]"],
  [`https://${made("", 40)}@example.com/a.git`, "https://[REDACTED]@example.com/a.git"],
  [`https://example.com/a?sv=1&sig=${made("", 40)}%3D&b=1`, "https://example.com/a?sv=1&sig=[REDACTED]&b=1"],
  [`Use the API key ${made("", 32)} here`, "Use the API key [REDACTED] here"],
  ["The password for the staging db is hunter33.", "The password for the staging db is [REDACTED]."],
  ["Log in with password hunter33", "Log in with password [REDACTED]"],
  ["测试库的密码是Tiger99x，请勿外传", "测试库的密码是[REDACTED]，请勿外传"],
  ["password: Tiger9&3x;y", "password: [REDACTED]"],
  [
    "?password=Tiger9&user=bob, Password=Tiger9;User Id=sa",
    "?password=[REDACTED]&user=bob, Password=[REDACTED];User Id=sa",
  ],
  ['const password: string = "hunter";', 'const password: string = "[REDACTED]";'],
  ['os.environ["DB_PASSWORD"] = "hunter"', 'os.environ["DB_PASSWORD"] = "[REDACTED]"'],
  ["<password>hunter</password>", "<password>[REDACTED]</password>"],
  [
    "docker login -u bob -p tiger && redis-cli -a tiger",
    "docker login -u bob -p [REDACTED] && redis-cli -a [REDACTED]",
  ],
  ["| db | password: hunter | eu |", "| db | password: [REDACTED] | eu |"],
  ["| `DB_PASSWORD` | `Tiger99x` |", "| `DB_PASSWORD` | `[REDACTED]` |"],
  ["| User | Password |\n| --- | --- |\n| bob | hunter |", "| User | Password |\n| --- | --- |\n| bob | [REDACTED] |"],
  ["API key | Stage\r\n--|--\r\nTiger99x | prod", "API key | Stage\r\n--|--\r\n[REDACTED] | prod"],
  [
    "| User | Note | Password |\n|-|-|-|\n| bob || hunter |",
    "| User | Note | Password |\n|-|-|-|\n| bob || [REDACTED] |",
  ],
  ["client_secret: horse-battery-staple", "client_secret: [REDACTED]"],
  ["secret: horse-b4tt3ry9", "secret: [REDACTED]"],
])("masks the secret in %j", (text, masked) => {
  expect(redact(text)).toBe(masked);
  expect(redact(masked)).toBe(masked);
});

it.each([
  "Fixed in 28a9c128912de19f3fb28b00ae289c9b93f6f392.",
  "The token expires, and the password reset mail is sent.",
  "Refresh token: rotate it on each use.",
  "Reset password: the link lives for an hour.",
  "max_tokens = 4000 and token === undefined",
  "const token = await fetchToken()",
  "apiKey: process.env.API_KEY",
  "risk-assessment-of-the-task-list, https://example.com:8080/a@b",
  "Basic authentication is off.",
  "The token is expired, and the secret is base64-encoded.",
  "mysql -p shop, then mkdir -pv out",
  'Pass `credentials: "include"` to every fetch',
  "Reset token: 15 minutes, single use",
  "password: 12 characters at least",
  `A key starts with ${pem("BEGIN")} and ends with ${pem("END")}, always.`,
  "Set `API_KEY=your-key-here`, or `OPENAI_API_KEY=sk-...`",
  "GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}",
  "postgres://user:password@localhost/db",
  "interface Login { password: string; token: AccessToken }",
  "save({ password: hashedPassword })",
  "process.env.API_KEY = 'test-mock-api-key-for-tests';",
  String.raw`replace(/--password=\S+/, "")`,
  "Read npm_config_user_agent_string first.",
  "Send `Authorization: Bearer <token>`.",
  "The signing key is secp256k1, and the encryption key is ChaCha20-Poly1305.",
  "The private key is PKCS#8, and the token is RFC6750-compliant.",
  "Signing key: RSA-2048",
  "Password: write-only",
  "API key: per-tenant",
  "secret: Uint8Array",
  "password: SecretStr",
  "密码：至少12位",
  "https://example.com:8080?email=a@b.c",
  "CACHE_KEY=28a9c128912de19f3fb28b00ae289c9b93f6f392",
  "STORAGE_KEY = 'shopping_cart_items_version_2', or ?key=theNameOfTheSortColumn",
  "Run it as `tool <password>` or docker login --password-stdin",
  `https://${made("", 32)}@o1.ingest.sentry.io/2`,
  "secret: my-app-tls",
  "Set `existingSecret: postgres-admin-2` in the chart",
  "| Option | Type |\n| --- | --- |\n| password | string |\n| apiKey | Buffer |\n| token | sha256 |",
  "| Route | Password |\n| --- | --- |\n| login | required |\n\n| Route | Owner |\n| login | accounts |",
  "grep password | sha256sum2x",
])("leaves %j alone", (text) => expect(redact(text)).toBe(text));

it("masks the value of a secret's key in data, and no setting under a like name", () => {
  expect(redactData({ password: "hunter", credentials: "include", all: [TOKEN] })).toEqual({
    password: "[REDACTED]",
    credentials: "include",
    all: ["[REDACTED]"],
  });
});

it("takes any token out of any sentence, and nothing else", () => {
  const words = [
    "the",
    "token",
    "password",
    "key",
    "is",
    "expires",
    "use",
    "15",
    "minutes",
    "`auth`",
    "登录",
    "secret",
  ];
  const prose = fc.array(fc.constantFrom(...words), { maxLength: 8 }).map((all) => all.join(" "));
  const prefix = fc.constantFrom(
    "ghp_",
    "github_pat_",
    "glpat-",
    "npm_",
    "sk-ant-",
    "sk_live_",
    "xoxb-",
    "AIza",
    "hf_",
  );
  const token = fc.tuple(prefix, fc.stringMatching(/^[A-Za-wyz\d]{36}$/)).map((parts) => parts.join(""));
  const marks = fc.constantFrom(["", ""], ["`", "`"], ['"', '"'], ["(", ")"], ["**", "**"], ["\n", "\n"], ["=", "."]);
  fc.assert(
    fc.property(prose, marks, token, prose, (before, [open, close], secret, after) => {
      expect(redact(`${before}. ${after}`)).toBe(`${before}. ${after}`);
      const sentence = (middle: string) => `${before}. ${open}${middle}${close} ${after}`;
      expect(redact(sentence(secret))).toBe(sentence("[REDACTED]"));
      expect(redact(sentence("[REDACTED]"))).toBe(sentence("[REDACTED]"));
    }),
    { seed: 17, numRuns: 1000 },
  );
});
