// Ends the short wait that page.css gives the fonts.

Promise.allSettled(
  ['1em "Book Serif"', 'italic 1em "Book Serif"', '1em "Book Sans"'].map((font) =>
    document.fonts.load(font),
  ),
).then(() => {
  document.documentElement.dataset.fonts = "loaded";
});
