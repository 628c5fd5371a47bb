package com.example.shop;

import dev.cellj.api.Env;
import dev.cellj.api.d1.D1Database;
import java.util.List;
import java.util.Optional;

/** Orders in D1. */
record Orders(D1Database db) {
    private static final String SELECT = """
            SELECT number, customer, (SELECT sum(quantity * cents) FROM order_lines WHERE order_number = number) AS cents
            FROM orders
            """;

    static Orders of(Env env) {
        return new Orders(env.get("DB", D1Database.class));
    }

    List<Order> latest() {
        return db.prepare(SELECT + "ORDER BY number DESC LIMIT 100").all(Order.class);
    }

    /** Takes the stock for the whole cart or for none of it. A repeated checkout gets the first one's order. */
    Order place(Checkout checkout, Cart cart) {
        return db.transaction(() -> find(checkout).orElseGet(() -> insert(checkout, cart)));
    }

    private Optional<Order> find(Checkout checkout) {
        return db.prepare(SELECT + "WHERE revision = ?")
                .bind(checkout.revision())
                .first(Order.class);
    }

    private Order insert(Checkout checkout, Cart cart) {
        if (cart.quantities().isEmpty()) {
            throw new Refusal(409, "The cart is empty.");
        }
        if (!cart.revision().equals(checkout.revision())) {
            throw new Refusal(409, "The cart has changed. Look at it again.");
        }
        long number = db.prepare("INSERT INTO orders (revision, customer) VALUES (?, ?)")
                .bind(checkout.revision(), checkout.customer())
                .run()
                .meta()
                .lastRowId();
        Catalogue catalogue = new Catalogue(db);
        cart.quantities().forEach((id, quantity) -> addLine(number, catalogue.get(id), quantity));
        return find(checkout).orElseThrow();
    }

    /** The product was read in this transaction, so its stock cannot have changed since. */
    private void addLine(long number, Product product, int quantity) {
        if (product.stock() < quantity) {
            throw new Refusal(409, product.name() + ": " + product.stock() + " in stock.");
        }
        db.batch(
                db.prepare("UPDATE products SET stock = stock - ? WHERE id = ?").bind(quantity, product.id()),
                db.prepare("INSERT INTO order_lines (order_number, product, quantity, cents) VALUES (?, ?, ?, ?)")
                        .bind(number, product.id(), quantity, product.cents()));
    }

    record Order(long number, String customer, long cents) {}
}
