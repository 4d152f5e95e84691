/** Works out each key's value once. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as Value;
  };
}

/** As {@link memoize}, for as long as the object that is the key lives. */
export function memoizeWeakly<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as Value;
  };
}

/** An object whose values are each worked out on first use. They are enumerable, so a copy of it is whole. */
export function lazily<T extends object>(makers: { [Key in keyof T]: () => T[Key] }): T {
  const valueOf = memoize((key: string) => makers[key as keyof T]());
  const getters = Object.keys(makers).map((key) => [key, { get: () => valueOf(key), enumerable: true }] as const);
  return Object.defineProperties({}, Object.fromEntries(getters)) as T;
}

const MOST_SLOTS = 64;

/** What a long-lived process keeps for each root, or for each text of one. The one that was stored longest ago goes first. */
export class Slots<Value> extends Map<string, Value> {
  override set(key: string, value: Value): this {
    this.delete(key);
    const [oldest = ""] = this.keys();
    if (this.size >= MOST_SLOTS) this.delete(oldest);
    return super.set(key, value);
  }
}
