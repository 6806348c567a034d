// The ledger's filter. A report of formulas alone has none.
const form = document.querySelector("form.filters");
const claims = [...document.querySelectorAll("details.claim")];
const NO_FILTER = { words: "", chapter: "", verdict: "", errata: false };

// Lemmas and corollaries share one numbering.
const SYNONYMS = new Map([["thm", "theorem"], ["corollary", "lemma"], ["cor", "lemma"]]);

function tokens(text) {
  const found = text.toLowerCase().match(/\p{L}+|\d+(\.\d+)*/gu) ?? [];
  return found.map((token) => SYNONYMS.get(token) ?? token);
}

// "Lemma 1" names lemma-1 and its parts but not lemma-17, and "5.4" names theorem-5.4.1.
function isNamedBy(claim, wanted) {
  const own = tokens(claim.id);
  const fits = (token = "", word) =>
    /^\d/.test(word) ? `${token}.`.startsWith(`${word}.`) : token.startsWith(word);
  return own.some((_, start) => wanted.every((word, i) => fits(own[start + i], word)));
}

function matching(words) {
  const wanted = tokens(words);
  const named = /\d/.test(words) ? claims.filter((claim) => isNamedBy(claim, wanted)) : [];
  if (named.length) return named;
  const pieces = words.toLowerCase().split(/\s+/).filter(Boolean);
  if (!pieces.length) return claims;
  return claims.filter((claim) => {
    const text = claim.textContent.toLowerCase();
    return pieces.every((piece) => text.includes(piece));
  });
}

function currentFilter() {
  if (!form) return NO_FILTER;
  const { words, chapter, verdict, errata } = form.elements;
  return { words: words.value, chapter: chapter.value, verdict: verdict.value, errata: errata.checked };
}

function setFilter({ words, chapter, verdict, errata }) {
  if (!form) return;
  for (const [name, value] of Object.entries({ words, chapter, verdict })) {
    form.elements[name].value = value;
  }
  form.elements.errata.checked = errata;
  applyFilter();
}

function applyFilter() {
  const { words, chapter, verdict, errata } = currentFilter();
  const found = new Set(matching(words));
  for (const claim of claims) {
    claim.hidden = !(
      found.has(claim) &&
      ["", claim.dataset.chapter].includes(chapter) &&
      ["", claim.dataset.verdict].includes(verdict) &&
      (!errata || "erratum" in claim.dataset)
    );
  }
  for (const group of document.querySelectorAll(".ledger section, .parts")) {
    group.hidden = !group.querySelector("details:not([hidden])");
  }
  const shown = claims.filter((claim) => !claim.hidden).length;
  form.elements.shown.value = `${shown} of ${claims.length} claims`;
  form.elements.clear.disabled = !(words || chapter || verdict || errata);
}

form?.addEventListener("input", applyFilter);
form?.addEventListener("submit", (event) => event.preventDefault());
form?.elements.clear.addEventListener("click", () => setFilter(NO_FILTER));
