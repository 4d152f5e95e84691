// A symbol as its language's users write it: `Router::route`, `(*Client).HTTP`, `map_inner!`, `Gson#toJson(Object, Type)`.

/** As Javadoc writes it: with no package, no type arguments and no parameter's name. */
export function erasedType(written: string): string {
  const [type = ""] = written
    .replace(/<.*>/s, "")
    .replace(/\s+(?=[[.])/g, "")
    .trim()
    .split(/\s+/);
  return type.replace(/^(\w+\.)+(?=\w)/, "");
}

/** The dotted name, and the types in its brackets between commas, if it has brackets. */
export function readSymbol(typed: string): { name: string; overload?: string } {
  const plain = typed.trim().replace(/^((?:\w+\.)?)\((?:\w+ )?\*?(\w+)(?:\[.*\])?\)\./, "$1$2.");
  const [, head = "", listed] = /^([^]*?)!?(?:\(([^()]*)\))?$/.exec(plain) ?? [];
  const types = listed
    ?.replace(/<[^<>]*>/g, "")
    .replace(/<[^<>]*>/g, "")
    .split(",");
  return { name: head.replace(/\.prototype\.|::|(?<=\w)#/g, "."), overload: types?.map(erasedType).join() };
}
