import "./charts.js";
import "./dialogs.js";
import "./keys.js";
import "./live.js";
import "./rows.js";
import "./toasts.js";

document.querySelector("mark[data-scroll-to]")?.scrollIntoView({ block: "center" });
