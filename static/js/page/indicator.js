// Says quietly what is answering the controls, and plainly if Python has failed.

export class Indicator {
  #line;
  #words;
  #load;
  #fault;
  #shown;

  constructor(slide, startPython) {
    this.#line = slide.querySelector(".indicator");
    this.#words = this.#line.querySelector("span");
    this.#load = this.#line.querySelector("button");
    this.#fault = slide.querySelector(".fault");
    for (const button of [this.#load, this.#fault.querySelector("button")]) {
      button.addEventListener("click", startPython);
    }
  }

  show({ status, percent, reason }, problem, failed) {
    const now = [status, percent, problem, failed].join();
    if (now === this.#shown) return;
    this.#shown = now;
    const loading = percent < 100 ? `loading Python, ${percent}%` : "starting Python";
    const words = {
      idle: "Precomputed ·",
      loading: `Precomputed · ${loading}`,
      running: "Live numpy",
    };
    this.#words.textContent = failed ? "Precomputed" : words[status];
    this.#line.style.setProperty("--loaded", status === "loading" ? `${percent}%` : "0%");
    this.#load.hidden = status !== "idle";

    const cause = status === "failed" ? reason : problem && `Python met an error (${problem}).`;
    const sequel = failed ? " The controls now offer only precomputed settings." : "";
    this.#fault.querySelector("span").textContent = cause ? cause + sequel : "";
    this.#fault.hidden = !cause;
  }
}
