// One shape for the answer of `cmap route` and for what the page shows, so that the two can be compared.

export function routeAsShown({ modules, contextModules, lowConfidence, readFirst, verifyCommands }) {
  return {
    modules: modules.map(({ id, score, evidence }) => ({ id, score, evidence })),
    related: contextModules.filter(({ relation }) => relation).map(({ id }) => id),
    lowConfidence,
    lines: [...readFirst, ...verifyCommands],
  };
}

/** Types a task into the search box, and reads the answer off the page. */
export async function shownRoute(page, task) {
  await page.locator(".search textarea").fill(task);
  return page.locator(".results").evaluate((results) => {
    const texts = (within, selector) => [...within.querySelectorAll(selector)].map((node) => node.textContent);
    return {
      modules: [...results.querySelectorAll(".matches > li")].map((match) => ({
        id: match.querySelector("a").textContent,
        score: Number(match.querySelector("data").value),
        evidence: texts(match, ".why li"),
      })),
      related: texts(results, ".related a"),
      lowConfidence: results.querySelector(".title .warning") !== null,
      lines: texts(results, ".paths li"),
    };
  });
}
