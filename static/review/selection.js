// An action marked data-acts-on="NAME" takes the ticked boxes of that name or, if none is, the current row's.

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const name = detail.elt.dataset.actsOn;
  if (!name) return;
  const box = `main input[type=checkbox][name="${name}"]`;
  const ticked = [...document.querySelectorAll(`${box}:checked`)];
  const current = document.querySelector(`[data-row].is-current input[type=checkbox][name="${name}"]`);
  const boxes = ticked.length || !current ? ticked : [current];
  detail.parameters[name] = boxes.map(({ value }) => value).join(",");
});

// In a dialog that offers a list to choose from, the arrow keys go from the search box through it.
document.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [...(event.target.closest?.("[data-chooser]")?.querySelectorAll("[data-stop]") ?? [])];
  if (event.isComposing || !stops.length) return;
  if (step) stops[stops.indexOf(event.target) + step]?.focus();
  else if (event.key === "Enter" && event.target === stops[0]) stops[1]?.focus();
  else return;
  event.preventDefault();
});
