// The switch searches at once. Dates do not, since a browser reports each digit of a year as a change.

document.querySelector("[data-searches]").addEventListener("change", ({ target }) => target.form.requestSubmit());
