// Made-up secrets, assembled so that no scanner takes a test file for a leak.
export const made = (prefix: string, length: number) => prefix + "A1b2C3d4E5".repeat(8).slice(0, length);
export const pem = (edge: string) => `-----${edge} RSA PRIVATE ` + "KEY-----";
export const TOKEN = made("gh" + "p_", 36);
export const PRIVATE_KEY = [pem("BEGIN"), made("MII", 61), made("", 64), made("Zz", 9) + "=", pem("END")].join("\n");
