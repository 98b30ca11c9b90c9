// Runs before the first paint, so that a chosen theme never flashes the other one.
if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;

const timeZone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
document.cookie = `time_zone=${timeZone}; path=/; max-age=31536000; samesite=lax`;

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-switches-theme]")) return;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const root = document.documentElement;
  root.dataset.theme = localStorage.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  document.dispatchEvent(new Event("themechange"));
});
