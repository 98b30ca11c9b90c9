// Dragging in the outline, and the dialog that adds stories.

let dragged = null;

document.addEventListener("dragstart", ({ target, dataTransfer }) => {
  dragged = target.closest?.("[data-moves-by]");
  if (!dragged) return;
  dragged.classList.add("is-dragged");
  dataTransfer.effectAllowed = "move";
  dataTransfer.setData("text/plain", "");
});

document.addEventListener("dragover", (event) => {
  const row = event.target.closest?.("[data-moves-by]");
  if (!dragged || !row) return;
  event.preventDefault();
  if (row === dragged) return;
  const { top, height } = row.getBoundingClientRect();
  if (event.clientY < top + height / 2) row.before(dragged);
  else row.after(dragged);
});

document.addEventListener("dragend", () => {
  if (!dragged) return;
  const place = [...dragged.parentElement.children].indexOf(dragged) + 1;
  dragged.classList.remove("is-dragged");
  htmx.ajax("POST", `${dragged.dataset.movesBy}?to=${place}`, { source: dragged, swap: "none" });
  dragged = null;
});

// What is ticked stays in the dialog through further searches.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target?.id !== "choices") return;
  document.getElementById("chosen").append(...detail.target.querySelectorAll("li:has(:checked)"));
});
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target?.id !== "choices") return;
  for (const box of document.querySelectorAll("#chosen input")) {
    detail.target.querySelector(`input[value="${box.value}"]`)?.closest("li").remove();
  }
});
