export { jsonText, parseJson } from "../platform/json.js";
