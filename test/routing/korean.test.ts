import { expect, test } from "vitest";
import { termsOf } from "../../src/platform/terms.js";
import { Sandbox } from "../support/sandbox.js";
import { moduleDoc } from "./support.js";

test.each([
  ["결제", "결제가 결제를 결제는 결제에서는 결제로 결제의 결제합니다 결제되지 결제들이"],
  ["로그인", "로그인이 로그인을 로그인으로 로그인과 로그인하면 로그인도"],
  ["파일", "파일로 파일이 파일에"],
  ["앱", "앱이 앱을 앱에서"],
  ["고양이", "고양이가 고양이를"],
  ["결과", "결과가 결과는"],
])("%s has one stem with any particle or ending", (noun, forms) => {
  expect(new Set(termsOf(forms))).toEqual(new Set(termsOf(noun)));
});

test("words that only begin alike stay apart", () => {
  expect(new Set(termsOf("로그 로그인 평가 평 경로 경")).size).toBe(6);
});

test("aliases and search match through particles", () => {
  const box = new Sandbox({
    ...moduleDoc("pay", "aliases: [결제, Stripe, 카드 승인]", "## Purpose\n환불은 하루 뒤에 처리된다"),
    ...moduleDoc("ship", "aliases: [배송]"),
  });
  for (const task of ["결제가 두 번 됩니다", "Stripe에서 오류가 납니다", "카드승인이 안 돼요", "결제API가 느립니다"])
    expect(box.json("route", task).modules, task).toMatchObject([
      { id: "pay", evidence: [expect.stringMatching(/^alias/)] },
    ]);
  expect(box.cmap("search", "환불")).toContain("pay.md");
});
