production:
  adapter: sqlite3
  database: shop.db
  pool: 5
  timeout: 5000
