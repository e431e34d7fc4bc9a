// The script of survey.html.

/** The page is whole without this: it adds the filter of the grids. */
export const surveyScript = `
const filter = document.querySelector(".filter");
if (filter) {
  const [search, onlyMissed] = filter.querySelectorAll("input");
  filter.hidden = false;
  filter.addEventListener("input", () => {
    const wanted = search.value.trim().toLowerCase();
    const has = (element) => element.textContent.toLowerCase().includes(wanted);
    let all = 0;
    let matches = 0;
    for (const grid of document.querySelectorAll(".grid")) {
      const isWantedFile = has(grid.querySelector("h3").firstChild);
      const rows = [...grid.querySelectorAll("tbody tr")];
      for (const row of rows) {
        const isWanted = isWantedFile || has(row.cells[0]);
        row.hidden = !isWanted || (onlyMissed.checked && !row.querySelector(".bad, .warn, .refused"));
      }
      const shown = rows.filter((row) => !row.hidden).length;
      grid.hidden = shown === 0;
      all += rows.length;
      matches += shown;
    }
    filter.querySelector("output").textContent = matches < all ? matches + " of " + all + " match" : "";
  });
}
`;
