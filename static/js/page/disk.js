// Opened from disk, modules do not run and a folder has no page. This script at least mends links.

if (location.protocol === "file:") {
  for (const link of document.querySelectorAll("a")) {
    if (link.protocol === "file:" && link.pathname.endsWith("/")) link.pathname += "index.html";
  }
  document.documentElement.dataset.python &&= "failed";
  for (const words of document.querySelectorAll(".indicator .note")) {
    words.textContent = "The controls work only when the site is served";
  }
}
