// The next questions are already on the page, hidden. An answer shows one at once, and its reply adds another.

const deck = document.getElementById("deck");

function showFirstWaiting() {
  const waiting = deck.querySelector(".question:not(.is-answered)");
  if (waiting) waiting.hidden = false;
  const busy = deck.querySelector(".is-answered");
  document.getElementById("queue-empty").hidden = Boolean(waiting || busy);
  document.getElementById("queue-busy").hidden = Boolean(waiting || !busy);
}

deck.addEventListener("submit", ({ target }) => {
  target.classList.add("is-answered");
  target.hidden = true;
  showFirstWaiting();
});

deck.addEventListener("htmx:afterRequest", ({ detail }) => {
  const question = detail.requestConfig.elt;
  if (!question.matches(".question")) return;
  if (detail.successful) question.remove();
  else {
    // The answer did not arrive, so its question comes back.
    question.classList.remove("is-answered");
    for (const other of deck.children) other.hidden = true;
  }
  showFirstWaiting();
});

deck.addEventListener("htmx:afterSwap", showFirstWaiting);
showFirstWaiting();
