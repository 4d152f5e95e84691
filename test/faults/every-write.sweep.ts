import { EXAMPLES } from "../support/tour.js";
import { interruptEachWrite } from "./interrupt.js";

interruptEachWrite(EXAMPLES);
