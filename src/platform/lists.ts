/** `a, b and 3 more`. */
export function someOf(names: readonly string[], most = 8): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

/** The first items, and then `and 3 more` as an item of its own. */
export function atMost(items: string[], most: number): string[] {
  return items.length > most ? [...items.slice(0, most), `and ${items.length - most} more`] : items;
}
