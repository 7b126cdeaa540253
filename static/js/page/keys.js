// The arrow keys turn the page, unless whatever has the focus needs them.

const directions = { ArrowLeft: "prev", ArrowRight: "next" };

export function turnPagesByKey() {
  document.addEventListener("keydown", (event) => {
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    const taken = event.target.closest(
      "input, select, textarea, [contenteditable], .equation, .code",
    );
    if (modified || taken || event.defaultPrevented || event.repeat || !(event.key in directions))
      return;
    document.querySelector(`a[rel="${directions[event.key]}"]`)?.click();
  });
}
