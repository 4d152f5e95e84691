// What a reader has chosen outlives a change of view and a reload. It stays in the browser, apart for each page.
import { useState } from "preact/hooks";

const values = new Map<string, unknown>();
const keyOf = (name: string): string => `cmap ${location.pathname} ${name}`;

export function recall<T>(name: string): T | undefined {
  try {
    if (!values.has(name)) values.set(name, JSON.parse(sessionStorage.getItem(keyOf(name)) ?? "null") ?? undefined);
  } catch {
    // A browser may deny a page its storage. Choices then last until a reload.
  }
  return values.get(name) as T | undefined;
}

export function keep(name: string, value: unknown): void {
  values.set(name, value);
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify(value ?? null));
  } catch {
    // As above.
  }
}

export function useKept<T>(name: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => recall<T>(name) ?? initial);
  return [value, (next) => (keep(name, next), setValue(next))];
}
