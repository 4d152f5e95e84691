// Korean writes a noun and its particles as one word, so 결제가 and 결제를 must both become 결제.

/** What makes a verb of a noun: 결제합니다, 처리된다. */
const VERB_ENDING = /(?<=..)(?:[하해했한할합함되돼됐된될됩됨]|시[키켜킨킬]|입니|이다|인데).*$/;
const AFTER_ANY = /(?<=.)(?:에서|에게|부터|까지|처럼|보다|마다|에)$|(?<=..)[의도만들]$/;
const AFTER_CONSONANT = /(?<=.)(?:으로|이랑|이나|[이을은과])$/;
const AFTER_VOWEL = /(?<=.)[가를는와]$|(?<=..)[로랑]$/;
const FINALS = 28;
const FINAL_RIEUL = 8;

function withoutParticle(word: string): string {
  const finalBefore = (at: number): number => (word.charCodeAt(at - 1) - 0xac00) % FINALS;
  const [any, consonant, vowel] = [AFTER_ANY, AFTER_CONSONANT, AFTER_VOWEL].map((pattern) => word.search(pattern));
  if (any && any > 0) return word.slice(0, any);
  // A particle's form follows the sound before it, so the 가 of 평가 is none.
  if (consonant && consonant > 0 && finalBefore(consonant) !== 0) return word.slice(0, consonant);
  if (vowel && vowel > 0 && (finalBefore(vowel) === 0 || (word[vowel] === "로" && finalBefore(vowel) === FINAL_RIEUL)))
    return word.slice(0, vowel);
  return word;
}

export function isKorean(word: string): boolean {
  return /^[\uac00-\ud7a3]+$/.test(word);
}

/** Strips until nothing is left to strip, so a noun that itself ends like a particle has one stem with or without more. */
export function koreanStem(word: string): string {
  const shorter = withoutParticle(word.replace(VERB_ENDING, ""));
  return shorter === word ? word : koreanStem(shorter);
}
