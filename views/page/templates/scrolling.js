// Whatever is wider than its box shows an arrow, since phones hide their scroll bars.
function markScrolling(boxes) {
  const hidden = boxes.map((box) => box.scrollWidth - box.clientWidth);
  const isAtEnd = boxes.map((box, i) => box.scrollLeft >= hidden[i] - 2);
  boxes.forEach((box, i) => {
    box.classList.toggle("wide", hidden[i] > 2);
    box.classList.toggle("at-end", hidden[i] > 2 && isAtEnd[i]);
  });
}

// Boxes are watched only once they can be seen, which spares the layout of every closed proof.
const resizes = new ResizeObserver((changes) =>
  requestAnimationFrame(() => markScrolling(changes.map((change) => change.target))),
);
const watch = (boxes) => boxes.forEach((box) => resizes.observe(box));
watch(document.querySelectorAll(".scroll:not(details *)"));
document.addEventListener("toggle", ({ target }) => watch(target.querySelectorAll(".scroll")), true);
document.addEventListener("scroll", ({ target }) => target.matches?.(".wide") && markScrolling([target]), true);
unpacked.then(() => watch(document.querySelectorAll("details[open] .scroll")));
