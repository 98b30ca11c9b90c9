// Saves each field of a draft as it is typed. Saves go one at a time, and links and actions wait for them.

import { showToast } from "../ui/js/toasts.js";

const PAUSE_MILLISECONDS = 700;
const headers = JSON.parse(document.body.getAttribute("hx-headers"));
const status = document.getElementById("saving");
const stored = new WeakMap();
const unsaved = new Set();
let saves = Promise.resolve();
let timer;

function valueOf(field) {
  return field.type === "checkbox" ? String(field.checked) : field.value;
}

async function send(field, value) {
  const body = new URLSearchParams({ name: field.name, value });
  if (field.matches("textarea, input:not([type=checkbox])")) body.set("was", stored.get(field) ?? field.defaultValue);
  const { dataset } = document.getElementById("toasts");
  try {
    const response = await fetch(field.closest("[data-saves-to]").dataset.savesTo, { method: "POST", headers, body });
    return response.ok && !response.redirected ? (await response.json()).problem : dataset.failed;
  } catch {
    return dataset.unreachable;
  }
}

async function save(field) {
  if (!unsaved.has(field)) return;
  const value = valueOf(field);
  const problem = await send(field, value);
  if (problem) {
    if (!field.hasAttribute("aria-invalid")) showToast({ text: problem, level: "error" });
    field.setAttribute("aria-invalid", "true");
  } else {
    field.removeAttribute("aria-invalid");
    stored.set(field, value);
    if (value === valueOf(field)) unsaved.delete(field);
    if ("renewsPage" in field.dataset) document.dispatchEvent(new Event("changed"));
  }
  status.textContent = unsaved.size ? status.dataset.unsaved : status.dataset.saved;
}

/** Resolves to whether all is saved. */
function saveAll() {
  clearTimeout(timer);
  for (const field of unsaved) saves = saves.then(() => save(field));
  return saves.then(() => unsaved.size === 0);
}

async function whenSaved(proceed) {
  if (await saveAll()) proceed();
  else document.querySelector("[data-saves-to] [aria-invalid]")?.focus();
}

document.addEventListener("input", ({ target }) => {
  if (!target.closest("[data-saves-to]")) return;
  unsaved.add(target);
  status.textContent = "";
  clearTimeout(timer);
  timer = setTimeout(saveAll, PAUSE_MILLISECONDS);
});
document.addEventListener("change", saveAll);

document.addEventListener("htmx:confirm", (event) => {
  if (!unsaved.size) return;
  event.preventDefault();
  whenSaved(() => event.detail.issueRequest());
});
document.addEventListener("click", (event) => {
  const link = event.target.closest(".page-head a[href]");
  if (!link || !unsaved.size) return;
  event.preventDefault();
  whenSaved(() => link.click());
});
addEventListener("beforeunload", (event) => {
  if (!unsaved.size) return;
  saveAll();
  event.preventDefault();
});

// Where `field-sizing` is not known, fields grow with their text by this.
if (!CSS.supports("field-sizing", "content")) {
  const fit = (field) => {
    field.style.height = "auto";
    field.style.height = `${field.scrollHeight + 2}px`;
  };
  const fitAll = () => document.querySelectorAll("[data-saves-to] textarea").forEach(fit);
  document.addEventListener("input", ({ target }) => target.matches("textarea") && fit(target));
  document.addEventListener("htmx:afterSettle", fitAll);
  addEventListener("resize", fitAll);
  fitAll();
}
