const buttons = [...document.querySelectorAll("nav button")];
const turns = [...document.querySelectorAll("article")];
const why = document.getElementById("why");
const [searchBox, results] = why.querySelectorAll("input, div");
const data = JSON.parse(document.getElementById("explanations").textContent);
let chosenNode = null;

function element(name, ...children) {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

// The same rule as products_named in lookup.py.
function placesNamed(products, text) {
  const exact = products.findIndex(([id]) => id === text);
  if (exact >= 0) return [exact];
  const words = text.toLowerCase().split(/\s+/);
  return [...products.keys()]
    .filter((place) => words.every((word) => products[place].join(" ").toLowerCase().includes(word)))
    .sort((one, other) => products[one][1].length - products[other][1].length);
}

function explanation(cited) {
  const [conclusion, ...checks] = cited.map((place) => data.sentences[place]);
  const table = element("table");
  for (let at = 0; at < checks.length; at += 2) {
    table.append(element("tr", element("th", checks[at]), element("td", checks[at + 1])));
  }
  return [element("p", conclusion), table];
}

function explain() {
  const turn = data.turns[turns.indexOf(why.parentElement)];
  const { size, products } = data.catalogs[turn.catalog];
  const text = searchBox.value.trim();
  results.replaceChildren();
  if (!text) return;
  const found = placesNamed(products, text);
  for (const place of found.slice(0, data.most)) {
    const [id, name] = products[place];
    results.append(element("h3", `${name} (${id})`), ...data.explanations[turn.cited[place]].flatMap(explanation));
  }
  const notes = [
    !found.length && "No product here has this id, or these words in its name.",
    found.length > data.most && `${found.length - data.most} more have these words. Add a word.`,
    products.length < size &&
      `This page holds ${products.length} of the catalog's ${size} products. For another, run again with ` +
        "--why NAME, or under serve --debug add ?why=NAME to the address.",
  ];
  results.append(...notes.filter(Boolean).map((note) => element("p", note)));
}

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
  chosen.querySelector("dl").after(why);
  why.hidden = false;
  explain();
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

searchBox.addEventListener("input", explain);
if (turns.length) showTurn(turns[buttons.findIndex((button) => button.ariaCurrent === "true")] ?? turns[0]);
