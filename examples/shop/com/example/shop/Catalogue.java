package com.example.shop;

import dev.cellj.api.Env;
import dev.cellj.api.d1.D1Database;
import java.util.List;

/** Products in D1. */
record Catalogue(D1Database db) {
    static Catalogue of(Env env) {
        return new Catalogue(env.get("DB", D1Database.class));
    }

    List<Product> all() {
        return db.prepare("SELECT * FROM products ORDER BY id LIMIT 200").all(Product.class);
    }

    Product get(String id) {
        return db.prepare("SELECT * FROM products WHERE id = ?")
                .bind(id)
                .first(Product.class)
                .orElseThrow(() -> new Refusal(404, "There is no such product."));
    }

    void put(Product product) {
        db.prepare("""
                INSERT INTO products (id, name, cents, stock) VALUES (?1, ?2, ?3, ?4)
                ON CONFLICT (id) DO UPDATE SET name = ?2, cents = ?3, stock = ?4""")
                .bind(product.id(), product.name(), product.cents(), product.stock())
                .run();
    }
}
