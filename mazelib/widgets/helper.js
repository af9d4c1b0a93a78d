// Keys, labels and a live region for the box that this invisible widget stands in.
// Keys move the slider's model here in the browser, so a held key never queues up in the kernel.
const MOVES = {
  ArrowRight: 1, ArrowDown: 1, PageDown: 1,
  ArrowLeft: -1, ArrowUp: -1, PageUp: -1,
  End: Infinity, Home: -Infinity,
};

async function attach(model, el, box, signal) {
  const find = (name) => model.get("targets")[name] && model.widget_manager.get_model(model.get("targets")[name]);
  const slider = await find("slider");
  const play = await find("play");
  const spoken = Object.assign(document.createElement("div"), { className: "mz-spoken" });
  spoken.setAttribute("role", "status");
  spoken.setAttribute("aria-live", "polite");
  el.append(spoken);
  box.setAttribute("role", "group");
  box.setAttribute("aria-label", model.get("label"));
  const own = (selector) => [...box.querySelectorAll(selector)].filter((node) => node.closest(".mz") === box);

  function refresh() {
    const text = own(".mz-say, .mz-sentence")[0]?.textContent ?? "";
    if (spoken.textContent !== text) spoken.textContent = text;
    for (const image of own("img.widget-image")) image.alt = `${model.get("label")} ${text}`;
    for (const handle of own(".noUi-handle:not([aria-label])")) {
      handle.setAttribute("aria-label", handle.closest(".widget-slider").querySelector("label").textContent);
    }
    own(".widget-play button").forEach((button, k) => button.setAttribute("aria-label", ["play or pause", "stop", "repeat"][k]));
    for (const button of own("button[title]:not([aria-label])")) button.setAttribute("aria-label", button.title);
  }

  function followLine() {
    for (const line of own(".mz-here")) {
      const pane = line.closest(".mz-code");
      const top = line.getBoundingClientRect().top - pane.getBoundingClientRect().top;
      if (top < 0 || top > pane.clientHeight - 2 * line.offsetHeight) pane.scrollTop += top - pane.clientHeight / 2;
    }
  }

  const observer = new MutationObserver((changes) => {
    if (changes.some((change) => change.target !== spoken)) refresh();
    if (changes.some((change) => change.target.closest?.(".mz-code"))) followLine();
  });
  observer.observe(box, { childList: true, subtree: true });
  signal.addEventListener("abort", () => observer.disconnect());
  refresh();
  if (!slider) return;

  const keepUp = () => play.set("value", slider.get("value"));
  slider.on("change:value", keepUp);
  signal.addEventListener("abort", () => slider.off("change:value", keepUp));
  keepUp();

  box.tabIndex = 0;
  box.dataset.lmSuppressShortcuts = "true";
  // JupyterLab moves the focus to the cell on a click, and the slider's handle does not take it.
  box.addEventListener("pointerup", (event) => {
    if (!event.target.closest("select, input, button, [contenteditable=true]")) box.focus({ preventScroll: true });
  }, { signal, capture: true });
  box.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.closest("select, input:not([type=checkbox]), [contenteditable=true]")) return;
    if (event.key === "Escape") {
      box.closest(".jp-Cell")?.focus();
    } else if (event.key in MOVES) {
      const value = Math.min(slider.get("max"), Math.max(slider.get("min"), slider.get("value") + MOVES[event.key]));
      slider.set("value", value);
      slider.save_changes();
    } else if (event.key === " " && play && !event.target.closest("button, input")) {
      own(".widget-play button")[0].click();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }, { signal, capture: true });
}

function render({ model, el }) {
  const done = new AbortController();
  (function whenPlaced() {
    const box = el.closest(".mz");
    if (box) attach(model, el, box, done.signal);
    else if (!done.signal.aborted) setTimeout(whenPlaced, 30);
  })();
  return () => done.abort();
}

export default { render };
