package com.example.shop;

import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * What a shopper means to buy. It holds no stock.
 *
 * @param revision new at every change
 * @param quantities by product id
 */
record Cart(UUID revision, Map<String, Integer> quantities) {
    private static final int MAX_QUANTITY = 99;

    static Cart empty() {
        return new Cart(UUID.randomUUID(), Map.of());
    }

    /** With that many more of the product, or fewer if it is negative. */
    Cart plus(Product product, int more) {
        long quantity = (long) quantities.getOrDefault(product.id(), 0) + more;
        if (quantity > MAX_QUANTITY) {
            throw new Refusal(409, "A cart holds at most " + MAX_QUANTITY + " of a product.");
        }
        Map<String, Integer> changed = new TreeMap<>(quantities);
        if (quantity > 0) {
            changed.put(product.id(), (int) quantity);
        } else {
            changed.remove(product.id());
        }
        return new Cart(UUID.randomUUID(), changed);
    }
}
