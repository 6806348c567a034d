// Each entry of the history keeps the reader's place: the filter, what is open, and the scroll.
history.scrollRestoration = "manual";
const openable = [...document.querySelectorAll("details")];
let pendingNote;

function notePlace(address = location.href) {
  clearTimeout(pendingNote);
  const open = openable.filter((item) => item.open).map((item) => item.id);
  history.replaceState({ filter: currentFilter(), open, top: scrollY }, "", address);
}

// Browsers limit how often the history may be written.
function notePlaceSoon() {
  clearTimeout(pendingNote);
  pendingNote = setTimeout(() => notePlace(), 120);
}

function addressed() {
  try {
    return document.getElementById(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return null;
  }
}

function arrive() {
  const place = history.state;
  const target = addressed();
  if (place) {
    setFilter(place.filter);
    const open = new Set(place.open);
    for (const item of openable) item.open = open.has(item.id);
    scrollTo(0, place.top);
  } else {
    setFilter(target?.hidden ? NO_FILTER : currentFilter());
    if (target?.tagName === "DETAILS") target.open = true;
    target?.scrollIntoView();
  }
  notePlace();
}

function follow(link) {
  notePlace();
  history[link.hash === location.hash ? "replaceState" : "pushState"](null, "", link.hash);
  arrive();
}

function toggle(item) {
  item.open = !item.open;
  const own = `#${encodeURIComponent(item.id).replaceAll("%2F", "/").replaceAll("%3A", ":")}`;
  const closed = addressed() === item ? location.href.split("#")[0] : location.href;
  notePlace(item.open ? own : closed);
}

document.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const clicked = event.target.closest("a[href^='#'], summary");
  if (!clicked) return;
  event.preventDefault();
  if (clicked.tagName === "A") follow(clicked);
  else toggle(clicked.parentElement);
});

// An address that is pasted into the open tab arrives as Back does, but with no place noted.
addEventListener("popstate", arrive);
addEventListener("load", async () => {
  await unpacked;
  arrive();
  for (const kind of ["scroll", "input", "click"]) addEventListener(kind, notePlaceSoon);
});
