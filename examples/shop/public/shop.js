const euros = new Intl.NumberFormat("en", { style: "currency", currency: "EUR" });
const price = (cents) => euros.format(cents / 100);
const element = (id) => document.getElementById(id);

let products = [];
let cart;
let lastAction = Promise.resolve();

async function api(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/api/${path}`, body && post);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

// Actions run one at a time, so that the page ends with the latest cart. Each gives a message, or nothing.
function act(action) {
  lastAction = lastAction
    .then(action)
    .catch((error) => error.message)
    .then(async (message) => {
      await refresh();
      element("status").textContent = message ?? "";
    })
    .catch((error) => (element("status").textContent = error.message));
}

async function refresh() {
  cart = await api("cart");
  const latest = await api("products");
  if (JSON.stringify(latest) !== JSON.stringify(products)) {
    products = latest;
    element("products").replaceChildren(...products.map(card));
  }
  const chosen = products.filter(quantity);
  element("lines").replaceChildren(...chosen.map(line));
  element("total").textContent = price(chosen.reduce((sum, product) => sum + quantity(product) * product.cents, 0));
  element("order").disabled = chosen.length === 0;
}

function quantity(product) {
  return Object.hasOwn(cart.quantities, product.id) ? cart.quantities[product.id] : 0;
}

// Text goes in through textContent alone, so a name cannot become markup.
function fill(template, texts) {
  const copy = element(template).content.cloneNode(true);
  for (const [name, text] of Object.entries(texts)) copy.querySelector(`.${name}`).textContent = text;
  return copy;
}

function changeCartOnClick(button, product, by) {
  button.addEventListener("click", () =>
    act(async () => {
      await api("cart", { product: product.id, by });
    }),
  );
}

function card(product) {
  const stock = product.stock ? `${product.stock} in stock` : "Sold out";
  const copy = fill("product", { name: product.name, price: price(product.cents), stock });
  copy.querySelector("img").src = `/photos/${product.id}`;
  copy.querySelector("button").disabled = product.stock === 0;
  changeCartOnClick(copy.querySelector("button"), product, 1);
  return copy;
}

function line(product) {
  const count = quantity(product);
  const copy = fill("line", { name: product.name, quantity: count, price: price(count * product.cents) });
  changeCartOnClick(copy.querySelector("button"), product, -1);
  return copy;
}

element("checkout").addEventListener("submit", (event) => {
  event.preventDefault();
  const checkout = { revision: cart.revision, customer: event.target.elements.customer.value };
  act(async () => {
    const order = await api("orders", checkout);
    return `Thank you, ${order.customer}. Order ${order.number} comes to ${price(order.cents)}.`;
  });
});

act(() => {});
