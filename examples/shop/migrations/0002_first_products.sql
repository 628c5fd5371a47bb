INSERT INTO products (id, name, cents, stock) VALUES
  ('kettle', 'Copper kettle', 6400, 3),
  ('mug', 'Stoneware mug', 1450, 24),
  ('sencha', 'Sencha, 100 g', 980, 40),
  ('teapot', 'Cast iron teapot', 4800, 1);
