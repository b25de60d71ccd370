// The benchmark puts the advice above the line that opens the database, and edits that line as the advice says.
const cluster = require("node:cluster");
const http = require("node:http");
const Database = require("better-sqlite3");

function serve() {
  const db = new Database("shop.db");
  if (process.env.SHOP_RECORDER) db.loadExtension(process.env.SHOP_RECORDER);
  const one = db.prepare("SELECT * FROM items WHERE id = ?");
  const ofShop = db.prepare("SELECT * FROM items WHERE shop_id = ? ORDER BY name LIMIT 20");
  const take = db.prepare("UPDATE items SET stock = ? WHERE id = ?");
  const order = db.prepare("INSERT INTO orders (item_id, note) VALUES (?, ?)");
  const buy = db.transaction((id) => {
    take.run(one.get(id).stock - 1, id);
    order.run(id, `Order of item ${id}`);
    return "Bought";
  });
  const page = (items) => `<ul>${items.map((each) => `<li>${each.name}: ${each.stock}</li>`).join("")}</ul>`;
  const actions = {
    item: (id) => page([one.get(id)]),
    shop: (id) => page(ofShop.all(id)),
    // The benchmark sets this variable only to rank settings by hand.
    buy: process.env.SHOP_IMMEDIATE ? buy.immediate : buy,
  };
  http
    .createServer((request, response) => {
      const [, action, id] = request.url.split("/");
      try {
        response.end(actions[action](Number(id)));
      } catch (error) {
        response.statusCode = 500;
        response.end(error.message);
      }
    })
    .listen(Number(process.argv[2]), "127.0.0.1");
}

if (cluster.isPrimary) {
  for (let worker = 0; worker < 4; ++worker) cluster.fork();
} else {
  serve();
}
