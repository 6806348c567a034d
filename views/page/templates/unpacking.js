// A large report holds the contents of its folded parts compressed, in their order on the page.
async function unpack() {
  const store = document.querySelector("script[type='application/gzip']");
  if (!store) return;
  const bytes = Uint8Array.from(atob(store.textContent), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const parts = await new Response(stream).json();
  document.querySelectorAll("summary").forEach((summary, i) => {
    summary.nextElementSibling.outerHTML = parts[i];
  });
}

const unpacked = unpack();
