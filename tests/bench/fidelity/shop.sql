-- The database of all three applications. `items.shop_id` has no index.
CREATE TABLE items(id INTEGER PRIMARY KEY AUTOINCREMENT, shop_id INTEGER NOT NULL, name TEXT NOT NULL, stock INTEGER NOT NULL);
CREATE TABLE orders(id INTEGER PRIMARY KEY AUTOINCREMENT, item_id INTEGER NOT NULL REFERENCES items(id), note TEXT NOT NULL);
CREATE INDEX orders_item_id ON orders(item_id);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200000)
INSERT INTO items SELECT i, i * 7919 % 10000 + 1, 'Item number ' || i, 1000000 FROM n;
INSERT INTO orders(item_id, note) SELECT id, 'Order of item ' || id FROM items WHERE id % 100 = 0;
