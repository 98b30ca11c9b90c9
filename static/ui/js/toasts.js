// Short answers to actions, with Undo, and plain words for requests that fail.

const SECONDS_SHOWN = 12;
const MOST_SHOWN = 3;
const tray = document.getElementById("toasts");
const template = document.getElementById("toast-template");

export function showToast({ text, level = "success", undo = "" }) {
  const toast = template.content.firstElementChild.cloneNode(true);
  toast.classList.add(level);
  toast.querySelector("span").textContent = text;
  toast.dataset.toast = JSON.stringify({ text, level, undo });
  toast.querySelector("[data-dismiss]").onclick = () => toast.remove();

  const undoButton = toast.querySelector("[data-undo]");
  if (!undo) undoButton.remove();
  undoButton.onclick = () => {
    toast.remove();
    htmx.ajax("POST", undo, { source: tray, swap: "none" });
  };

  // A modal dialog makes the rest of the page inert, so a refusal has to be shown inside it.
  const dialog = level === "error" && document.querySelector("dialog[open]");
  (dialog || document.body).append(tray);
  tray.prepend(toast);
  tray.children[MOST_SHOWN]?.remove();
  const timer = setInterval(() => {
    if (toast.matches(":hover, :focus-within")) return;
    clearInterval(timer);
    toast.remove();
  }, SECONDS_SHOWN * 1000);
}

/** Keeps the toasts on show, and so their Undo, across a change of page. */
export function carryToasts() {
  sessionStorage.toasts = `[${[...tray.children].reverse().map((toast) => toast.dataset.toast)}]`;
}

export function showToastsOf(page) {
  JSON.parse(page.getElementById("pending-toasts")?.textContent ?? "[]").forEach(showToast);
}

JSON.parse(sessionStorage.toasts ?? "[]").forEach(showToast);
sessionStorage.removeItem("toasts");
showToastsOf(document);

document.addEventListener("toasts", ({ detail }) => detail.toasts.forEach(showToast));
document.addEventListener("close", () => document.body.append(tray), true);
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.shouldSwap && detail.target.contains(tray)) document.body.append(tray);
});

document.addEventListener("htmx:responseError", ({ detail }) => {
  const page = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
  const reason = page.querySelector("[data-reason]")?.textContent.trim();
  showToast({ text: reason || tray.dataset.failed, level: "error" });
});

document.addEventListener("htmx:sendError", ({ detail }) => {
  const isPoll = detail.elt.getAttribute("hx-trigger")?.includes("every");
  if (!isPoll) showToast({ text: tray.dataset.unreachable, level: "error" });
});
