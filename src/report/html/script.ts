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
function reveal(hash) {
  const gate = document.getElementById(hash.slice(1));
  if (gate) gate.open = true;
}
addEventListener("click", (event) => reveal(event.target.closest("a")?.hash ?? ""));
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);
`;
