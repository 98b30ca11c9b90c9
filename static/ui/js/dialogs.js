// Dialogs and menus. Whatever htmx puts into #dialog is shown as a modal.

const shared = document.getElementById("dialog");

function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (menu !== except) menu.open = false;
  }
}

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target !== shared) return;
  shared.setAttribute("aria-label", shared.querySelector("h2")?.textContent ?? "");
  if (!shared.open) shared.showModal();
});

document.addEventListener("changed", () => document.querySelector("dialog[open]")?.close());

document.addEventListener("click", ({ target }) => {
  const chosen = target.closest("details.menu > div :is(a, button)");
  closeMenus(chosen ? null : target.closest("details.menu"));
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  target.closest("[data-closes]")?.closest("dialog").close();
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") closeMenus();
});

// A menu near the left edge would otherwise open out of the window.
document.addEventListener(
  "toggle",
  ({ target }) => {
    if (!target.matches("details.menu[open]")) return;
    if (target.lastElementChild.getBoundingClientRect().left < 0) target.classList.add("opens-right");
  },
  true,
);

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("input[readonly]")) target.select();
});
