import { expect, it } from "vitest";
import { redact } from "../../src/platform/redact.js";

// Assembled here, so that no secret scanner takes this file for a leak.
const made = (prefix: string, length: number) => prefix + "A1b2C3d4E5".repeat(8).slice(0, length);
const pem = (edge: string) => `-----${edge} RSA PRIVATE KEY-----`;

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
])("leaves %j alone", (text) => expect(redact(text)).toBe(text));
