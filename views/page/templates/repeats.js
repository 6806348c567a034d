// A formula that repeats an earlier one was written as plain text, to keep the file small.
const originals = document.querySelectorAll("details math");
for (const repeat of document.querySelectorAll("[data-like]")) {
  repeat.replaceWith(originals[repeat.dataset.like].cloneNode(true));
}
