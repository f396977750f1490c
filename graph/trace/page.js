const buttons = [...document.querySelectorAll("nav button")];
const turns = [...document.querySelectorAll("article")];
let chosenNode = null;

function showNode(turn, name) {
  chosenNode = name;
  for (const node of turn.querySelectorAll("g[data-node]")) {
    node.setAttribute("aria-pressed", node.dataset.node === name);
  }
  for (const panel of turn.querySelectorAll("section")) {
    panel.hidden = panel.dataset.node !== name;
  }
}

// The chosen node stays open from turn to turn, so that its work can be compared.
function showTurn(chosen) {
  turns.forEach((turn, index) => {
    turn.hidden = turn !== chosen;
    buttons[index].setAttribute("aria-current", turn === chosen);
  });
  const path = [...chosen.querySelectorAll("section")].map((panel) => panel.dataset.node);
  showNode(chosen, path.includes(chosenNode) ? chosenNode : path[0]);
}

turns.forEach((turn, index) => {
  buttons[index].addEventListener("click", () => showTurn(turn));
  for (const node of turn.querySelectorAll("g[data-node]")) {
    node.addEventListener("click", () => showNode(turn, node.dataset.node));
    node.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") {
        event.preventDefault();
        showNode(turn, node.dataset.node);
      }
    });
  }
});

if (turns.length) showTurn(turns[0]);
