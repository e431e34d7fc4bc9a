// The script of report.html.

/** The page is whole without this: it adds the filters, and opens the gate that a link points to. */
export const script = `
for (const section of document.querySelectorAll(".missed")) {
  const input = section.querySelector("input");
  input.parentElement.hidden = false;
  input.addEventListener("input", () => {
    const wanted = input.value.trim().toLowerCase();
    const rows = [...section.querySelectorAll("li")];
    const plain = (text) => text.replace(/(\\d),(?=\\d{3})/g, "$1");
    for (const row of rows) row.hidden = !plain(row.textContent.toLowerCase()).includes(plain(wanted));
    const matches = rows.filter((row) => !row.hidden).length;
    section.querySelector("output").textContent = wanted ? matches + " of " + rows.length + " match" : "";
  });
}
const filter = document.querySelector(".gate-filter");
if (filter) {
  const textOf = (details) => details.firstElementChild.textContent;
  const groups = [...document.querySelectorAll(".group")].map((group) => {
    const table = group.querySelector("h3").textContent;
    const gates = [...group.querySelectorAll(".gate")].map((gate) => {
      const findings = [...gate.querySelectorAll("dt")].map((label) => label.textContent);
      return { gate, text: [table, textOf(gate), gate.dataset.corruptor, ...findings].join(" ").toLowerCase() };
    });
    return { group, gates, wasOpen: group.open };
  });
  const all = groups.flatMap(({ gates }) => gates);
  filter.hidden = false;
  filter.addEventListener("input", (event) => {
    const words = event.target.value.toLowerCase().split(" ").filter(Boolean);
    for (const { gate, text } of all) gate.hidden = !words.every((word) => text.includes(word));
    const matches = all.filter(({ gate }) => !gate.hidden).length;
    for (const { group, gates, wasOpen } of groups) {
      group.hidden = gates.every(({ gate }) => gate.hidden);
      // Unfolding hundreds of gates at each key would be slow, and no help.
      group.open = wasOpen || (words.length > 0 && matches <= 100);
    }
    for (const section of document.querySelectorAll(".groups")) section.hidden = !section.querySelector(".group:not([hidden])");
    filter.querySelector("output").textContent = words.length > 0 ? matches + " of " + all.length + " gates match" : "";
  });
}
function reveal(hash) {
  const gate = document.getElementById(hash.slice(1));
  for (let fold = gate; fold; fold = fold.parentElement.closest("details")) fold.open = true;
}
addEventListener("click", (event) => reveal(event.target.closest("a")?.hash ?? ""));
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);
`;
