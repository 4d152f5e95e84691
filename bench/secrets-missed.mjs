// How many seeded random keys and passwords pass `redact` unmasked.
//
//   node bench/secrets-missed.mjs
import { createHash } from "node:crypto";
import { loadSources } from "./routing-support.mjs";

const { redact } = await loadSources(["platform/redact"]);
const EACH = 1000;
const PASSWORD_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

const bytes = (seed, count) => createHash("sha256").update(String(seed)).digest().subarray(0, count);
const KEYS = [
  (seed) => bytes(seed, 16).toString("hex"),
  (seed) => bytes(seed, 32).toString("hex"),
  (seed) => bytes(seed, 30).toString("base64"),
  (seed) => KEYS[0](seed).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"),
];
const password = (seed) =>
  [...bytes(seed, 8 + (seed % 5))].map((byte) => PASSWORD_CHARACTERS[byte % PASSWORD_CHARACTERS.length]).join("");

function missed(makers, places) {
  const secrets = makers.flatMap((make) => Array.from({ length: EACH }, (_, seed) => make(seed)));
  const left = places.flatMap((place) => secrets.filter((one) => redact(place.replace("…", one)).includes(one)));
  return { missed: left.length, of: secrets.length * places.length };
}

console.table({
  keys: missed(KEYS, [
    "API_KEY=…",
    'client_secret: "…"',
    '{ "accessToken": "…" }',
    "Authorization: Bearer …",
    "https://example.com/v1?api_key=…",
    "The API key is … for staging.",
  ]),
  "passwords in an assignment": missed([password], ["DB_PASSWORD=…", 'password: "…"']),
  "passwords in a sentence": missed([password], ["The password is … on staging.", "Log in with the password …."]),
});
