// Links and snippets that keep the exact state.
import { queryOf } from "../page/link.js";

const EMBED_HEIGHT = 700;
const NOTE_MS = 4000;

export function offerLinks(slide, page) {
  const address = (path, state) => new URL(path + queryOf(state), location.href).href;
  const anchor = page.slides.length > 1 ? `#${slide.id}` : "";
  copyOnClick(slide.querySelector(".copy-link"), () => address("./", page.linkedState) + anchor);

  const teachers = slide.querySelector(".teachers");
  if (!teachers) return;
  const snippet = () => {
    const src = address("embed.html", page.slides[0].controls.linked);
    teachers.querySelector('a[target="_blank"]').href = src;
    const frame = document.createElement("iframe"); // so that the browser escapes it
    const title = slide.querySelector(".title").textContent;
    Object.assign(frame, { src, title, width: "100%", height: EMBED_HEIGHT, loading: "lazy" });
    frame.setAttribute("frameborder", 0);
    teachers.querySelector("textarea").value = frame.outerHTML;
    return frame.outerHTML;
  };
  for (const type of ["toggle", "focusin", "pointerenter"])
    teachers.addEventListener(type, snippet);
  copyOnClick(teachers.querySelector("button"), snippet);
  if (teachers.open) snippet();
}

export function copyOnClick(button, text) {
  const note = button?.parentElement.querySelector('[role="status"]');
  let timer;
  button?.addEventListener("click", async () => {
    clearTimeout(timer);
    try {
      await navigator.clipboard.writeText(text());
      note.textContent = "Copied.";
      timer = setTimeout(() => note.replaceChildren(), NOTE_MS);
    } catch {
      note.textContent = text(); // the clipboard needs HTTPS, and the reader's leave
      getSelection().selectAllChildren(note);
    }
  });
}
