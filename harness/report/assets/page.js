// A click on a column's heading sorts its table. Cells without a value stay at the end.
"use strict";

const collator = new Intl.Collator(undefined, {numeric: true});

function compare(a, b, sign) {
  const missing = Number(a.textContent === "") - Number(b.textContent === "");
  if (missing !== 0) return missing;
  if ("value" in a.dataset && "value" in b.dataset)
    return sign * (a.dataset.value - b.dataset.value);
  return sign * collator.compare(a.textContent, b.textContent);
}

document.addEventListener("click", event => {
  const heading = event.target.closest("thead th");
  if (!heading) return;
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const body = heading.closest("table").tBodies[0];
  const column = heading.cellIndex;
  body.append(...[...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column], sign)));
});
