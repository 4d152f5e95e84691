export { adopt, type Adopted, type AdoptOptions } from "../adoption/adopt.js";
export { propose, type Proposed, type ProposeOptions } from "../adoption/propose.js";
