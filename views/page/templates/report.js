const filters = document.querySelector(".filters");
const claims = [...document.querySelectorAll("details.claim")];

function applyFilters() {
  const { chapter, verdict, words, errata } = filters.elements;
  const wanted = words.value.trim().toLowerCase();
  for (const claim of claims) {
    claim.hidden = !(
      ["", claim.dataset.chapter].includes(chapter.value) &&
      ["", claim.dataset.verdict].includes(verdict.value) &&
      (!errata.checked || "erratum" in claim.dataset) &&
      claim.firstElementChild.textContent.toLowerCase().includes(wanted)
    );
  }
  const shown = claims.filter((claim) => !claim.hidden).length;
  filters.elements.shown.value = `${shown} of ${claims.length} claims`;
}

function reveal(fragment) {
  const target = document.getElementById(decodeURIComponent(fragment.slice(1)));
  if (target?.tagName !== "DETAILS") return;
  if (target.hidden) {
    filters.reset();
    applyFilters();
  }
  target.open = true;
  target.scrollIntoView();
}

filters.addEventListener("input", applyFilters);
filters.addEventListener("submit", (event) => event.preventDefault());
// A click, not hashchange: the same link may be followed twice.
document.addEventListener("click", (event) => reveal(event.target.closest("a")?.hash ?? ""));
applyFilters();
reveal(location.hash);
