import { findSecrets, SECRET_NAME, type Secret } from "./secrets/find.js";
import { isValueOf, MASK } from "./secrets/values.js";
import { clip } from "./text.js";

export { MASK };

/** The text with `maskFor`'s answer in the place of each of `secrets`, which are in order. */
export function replaceSecrets<S extends Secret>(text: string, secrets: S[], maskFor: (secret: S) => string): string {
  let [masked, at] = ["", 0];
  for (const secret of secrets) {
    masked += text.slice(at, secret.start) + maskFor(secret);
    at = secret.end;
  }
  return masked + text.slice(at);
}

/** Masks credentials: known tokens, private keys, URL passwords, and values given to names such as `password`. */
export function redact(text: string): string {
  return replaceSecrets(text, findSecrets(text), () => MASK);
}

/** {@link redact} for every string inside plain data, and for values under a secret's name. */
export function redactData<T>(data: T): T {
  const secretKey = new RegExp(`${SECRET_NAME}$`, "i");
  const mask = (key: string, value: unknown): unknown =>
    typeof value !== "string" ? value : secretKey.test(key) && isValueOf(key, value, true) ? MASK : redact(value);
  return JSON.parse(JSON.stringify(data, mask)) as T;
}

/** Text cut to one line. Redacted first, since half a secret no longer looks like one. */
export function excerpt(text: string, max: number): string {
  return clip(redact(text), max);
}
