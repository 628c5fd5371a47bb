CREATE TABLE products (
  id    TEXT PRIMARY KEY,
  name  TEXT NOT NULL,
  cents INTEGER NOT NULL,
  stock INTEGER NOT NULL CHECK (stock >= 0)
) STRICT;

CREATE TABLE orders (
  number   INTEGER PRIMARY KEY,
  -- The revision of the cart that was bought, so that a repeated checkout finds its order.
  revision TEXT NOT NULL UNIQUE,
  customer TEXT NOT NULL
) STRICT;

CREATE TABLE order_lines (
  order_number INTEGER NOT NULL REFERENCES orders,
  product      TEXT NOT NULL REFERENCES products,
  quantity     INTEGER NOT NULL,
  cents        INTEGER NOT NULL,
  PRIMARY KEY (order_number, product)
) STRICT;
