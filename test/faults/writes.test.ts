import { expect, it } from "vitest";
import { EXAMPLES } from "../support/tour.js";
import { interruptEachWrite } from "./interrupt.js";

/** One file, several files, and a canonical change. `npm run test:sweep` takes every command. */
const WRITERS = ["remember", "checkpoint write", "add-module"];
const examples = EXAMPLES.filter(({ name }) => WRITERS.includes(name));

it("finds an example for each writer", () => expect(examples).toHaveLength(WRITERS.length));
interruptEachWrite(examples);
