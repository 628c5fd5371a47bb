package com.example.shop;

import java.util.regex.Pattern;

/** A row of the catalogue. Reading JSON runs the constructor, so bad input gets its message with status 400. */
record Product(String id, String name, int cents, int stock) {
    private static final Pattern ID = Pattern.compile("[a-z0-9-]{1,32}");
    private static final int MAX_NAME_LENGTH = 100;

    Product {
        if (id == null || !ID.matcher(id).matches()) {
            throw new IllegalArgumentException("An id is 1 to 32 lowercase letters, digits and hyphens.");
        }
        if (name == null || name.isBlank() || name.length() > MAX_NAME_LENGTH) {
            throw new IllegalArgumentException("A product's name has 1 to " + MAX_NAME_LENGTH + " characters.");
        }
        if (cents < 1 || stock < 0) {
            throw new IllegalArgumentException("The price in cents must be at least 1, and the stock at least 0.");
        }
    }
}
