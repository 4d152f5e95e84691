import fc from "fast-check";
import { expect, it } from "vitest";
import { stringify } from "yaml";
import { holdingsInText } from "../../src/languages/text/holdings.js";

const scalar = fc.oneof(fc.nat(), fc.boolean(), fc.stringMatching(/^v[a-z]{1,6}$/));
const value = fc.oneof(scalar, fc.array(scalar, { minLength: 1, maxLength: 3 }));
const settings = (ttl, other) => ({ cache: { ttl: other }, session: { name: other, ttl, life: other }, ttl: other });
const printsIn = (text) => holdingsInText(text, "text.v2:", "session.ttl").map((one) => one.value);

it.each([
  ["JSON", JSON.stringify, (data) => JSON.stringify(data, null, "\t")],
  ["YAML", stringify, (data) => stringify(data, { indent: 4, indentSeq: false, defaultStringType: "QUOTE_SINGLE" })],
])("a key's value in %s depends on neither the layout nor the other keys", (_, write, writeAnotherWay) => {
  const holds = fc.property(value, value, value, (ttl, other, changed) => {
    fc.pre(String(ttl) !== String(changed));
    const prints = printsIn(write(settings(ttl, other)));
    expect(prints).toEqual([expect.any(String)]);
    expect(printsIn(writeAnotherWay(settings(ttl, changed)))).toEqual(prints);
    expect(printsIn(write(settings(changed, other)))).not.toEqual(prints);
  });
  fc.assert(holds, { seed: 1 });
});
